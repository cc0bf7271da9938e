#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/library/backend.hpp"

namespace qek::library {

inline constexpr size_t kMaxSavedMaps = 1000;

// The main room's map is the one that the next run starts on.
enum class Room : uint8_t { main, other };

// The rules for maps, whatever the back end: names, backups, shipped maps, limits and the wording
// of answers. A shipped map gets a saved copy at its first edit, and that copy hides it. While one
// room has a map open, no other can open or replace it.
class Catalog {
 public:
  explicit Catalog(Backend& backend) : backend_(backend) {}
  ~Catalog();  // closes whatever is open
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  // A new room's first map.
  Result<OpenedMap> open(const std::string& name, Room room);
  // After a failure the room keeps its map and its handle.
  Result<OpenedMap> switch_map(MapHandle handle, const MapSwitch& request);
  Result<> log(MapHandle handle, const LogChange& change);
  // Writes the room's map, with every change that was logged, under this name. A copy of a large
  // map is slow, so what remains to be done is returned, and gives the answer. It may run on
  // another thread beside `log` and `list`, and must have ended before any other call.
  using Saving = std::function<Result<std::string>()>;
  Saving save(MapHandle handle, const std::string& name);
  // Saved and shipped, sorted.
  Result<MapNames> list();
  // Any of the room's handles will do.
  void close(MapHandle handle);

 private:
  // The map that one room has open.
  struct Holding {
    MapHandle handle;
    Room room = Room::main;
    std::string name;
    std::optional<Map> unsaved = Map{};  // until the back end has it open
    std::optional<uint32_t> failed_batch;
    std::string batch_failure;
  };

  Holding& holding_of(MapHandle handle);
  Result<> check_not_held(const Holding& asker, const std::string& name) const;

  Result<OpenedMap> switch_to(Holding& holding, const OpenMap& request);
  Result<OpenedMap> switch_to(Holding& holding, const CreateBlankMap& request);
  Result<OpenedMap> switch_to(Holding& holding, const ResetDefaultMap& request);
  Result<OpenedMap> switch_to(Holding& holding, const RestoreShippedMap& request);
  Result<OpenedMap> switch_to(Holding& holding, const ImportMap& request);

  Result<> check_may_put(const Holding& asker, const std::string& name) const;
  Result<OpenedMap> put_and_open(Holding& holding, const std::string& name, const Result<Map>& map,
                                 const std::string& message);
  Result<OpenedMap> open_saved(Holding& holding, const std::string& name, std::string message);
  Result<> save_if_unsaved(Holding& holding);
  void hold(Holding& holding, const std::string& name, std::optional<Map> unsaved);

  Backend& backend_;
  std::map<uint32_t, Holding> holdings_;  // by holder
  uint32_t last_holder_ = 0;
};

}  // namespace qek::library
