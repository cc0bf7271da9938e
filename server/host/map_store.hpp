#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "schemas/wire/extended.hpp"
#include "sim/map.hpp"

namespace qek::host {

// Who made a change, as the edit log keeps it.
struct Author {
  std::string name;
  uint64_t identity = 0;  // the same across reconnects; not the secret that it comes from
};

struct NamedMap {
  std::string name;
  Map map;
};

// Logs a change to the current map. `result` is the map with this and every earlier change applied.
struct LogChange {
  MapChange change;
  Author author;
  Map result;
  // A failure refuses every later change of the same batch too, since those were made on top of it.
  // The host starts a new batch when it hears of one.
  uint32_t batch = 0;
};
// Writes a copy of the current map.
struct SaveMap {
  std::string name;
};
// The next five make another map current, and answer with it.
struct OpenMap {
  std::string name;
};
struct CreateBlankMap {
  std::string name;
};
struct ResetDefaultMap {};
struct RestoreShippedMap {
  std::string name;
};
struct ImportMap {
  std::string name;
  Bytes file;  // a .cmap, a map script or a map download
};
struct ListMaps {};
// Encodes a world as a packet, which for a large one is too slow for the tick.
struct EncodeWorld {
  Node world;
  wire::MapForm form = wire::MapForm::full;
};

using StoreRequest = std::variant<LogChange, SaveMap, OpenMap, CreateBlankMap, ResetDefaultMap,
                                  RestoreShippedMap, ImportMap, ListMaps, EncodeWorld>;

inline bool switches_map(const StoreRequest& request) {
  return std::holds_alternative<OpenMap>(request) ||
         std::holds_alternative<CreateBlankMap>(request) ||
         std::holds_alternative<ResetDefaultMap>(request) ||
         std::holds_alternative<RestoreShippedMap>(request) ||
         std::holds_alternative<ImportMap>(request);
}

struct StoreAnswer {
  std::string message;  // for the console, such as "loaded 'test'"; may be empty
  std::optional<NamedMap> opened;
  std::vector<std::string> names;  // for ListMaps: saved and shipped, sorted
  Bytes map_packet;                // for EncodeWorld
};

// Where maps are kept. Neither call blocks, and each request gets one answer, in order.
class MapStore {
 public:
  virtual ~MapStore() = default;
  virtual void submit(StoreRequest request) = 0;
  virtual std::optional<Result<StoreAnswer>> poll() = 0;
};

}  // namespace qek::host
