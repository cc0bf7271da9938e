#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/rollback_tag.hpp"
#include "sim/map.hpp"

// What a room asks of the library, and what it gets back.
namespace qek::library {

using MapNames = std::vector<std::string>;

// Who made a change, as the edit log keeps it.
struct Author {
  std::string name;
  uint64_t identity = 0;  // the same across reconnects; not the secret that it comes from
};

// A room's right to change the one map that it has open.
struct MapHandle {
  uint32_t opening = 0;  // counts its switches, so that a change never reaches the wrong map

  bool operator==(const MapHandle&) const = default;
};

struct OpenedMap {
  MapHandle handle;
  std::string name;
  Map map;
  std::string message;  // for the console, such as "loaded 'test'"
};

struct LogChange {
  MapChange change;
  Author author;
  Map result;        // with this and every earlier change applied
  int64_t work = 0;  // the nodes that applying it visited
  // A failure refuses every later change of the same batch too, since those were made on top of it.
  // The room starts a new batch when it hears of one.
  uint32_t batch = 0;
  std::optional<RollbackTag> tag;
};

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

// The ways for a room to come by another map.
using MapSwitch =
    std::variant<OpenMap, CreateBlankMap, ResetDefaultMap, RestoreShippedMap, ImportMap>;

}  // namespace qek::library
