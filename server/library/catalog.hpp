#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/library/backend.hpp"
#include "server/library/originals.hpp"

namespace qek::library {

struct CatalogOptions {
  Originals* originals = &shipped_originals();
  size_t max_saved_maps = 1000;  // backups included
};

// The rules for one room's maps, whatever the back end: names, backups, originals, limits and the
// wording of answers. An original gets a saved copy at its first edit, and that copy hides it.
class Catalog {
 public:
  explicit Catalog(Backend& backend, CatalogOptions options = {})
      : backend_(backend), options_(options) {}
  ~Catalog() { close(); }
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  // After a failure the room keeps its map and its handle.
  Result<OpenedMap> switch_map(const MapSwitch& request);
  Result<> log(MapHandle handle, const LogChange& change);

  // A copy of a large map is slow, so what remains to be done is returned, and gives the answer.
  // It may run on another thread beside `log`, `list` and `publish`, and must have ended before any
  // other call.
  using Saving = std::function<Result<std::string>()>;
  // Writes the open map, with every change that was logged, under this name.
  Saving save(MapHandle handle, const std::string& name);
  // Writes another room's map.
  Saving publish(const std::string& name, const Map& map) const;
  // The same, when it is another catalogue that has the main room's map open.
  Saving publish(const std::string& name, const Map& map, const std::string& main_map) const;

  // Saved and original, sorted.
  Result<MapNames> list() const;
  void close();

 private:
  Result<OpenedMap> switch_to(const OpenMap& request);
  Result<OpenedMap> switch_to(const CreateBlankMap& request);
  Result<OpenedMap> switch_to(const ResetDefaultMap& request);
  Result<OpenedMap> switch_to(const RestoreShippedMap& request);
  Result<OpenedMap> switch_to(const ImportMap& request);

  Result<MapNames> with_originals(const MapNames& saved) const;
  Result<> check_space(const MapNames& saved) const;
  // Saves a map, after backing up another of that name. Returns a remark about the backup.
  Result<std::string> put(const std::string& name, const Map& map) const;
  Result<OpenedMap> put_and_open(const std::string& name, const Result<Map>& map,
                                 const std::string& message);
  Result<OpenedMap> open_saved(const std::string& name, std::string message);
  Result<> save_if_unsaved();
  void hold(const std::string& name, std::optional<Map> unsaved);

  Backend& backend_;
  const CatalogOptions options_;

  // The map that is open.
  MapHandle handle_;
  std::string name_;
  std::optional<Map> unsaved_ = Map{};  // until the back end has it open
  std::optional<uint32_t> failed_batch_;
  std::string batch_failure_;
};

}  // namespace qek::library
