#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/host/map_store.hpp"

namespace qek::host {

inline constexpr size_t kMaxSavedMaps = 1000;

// Where a catalogue's saved maps lie: in memory or on disk. Every name given to it is valid.
class MapShelf {
 public:
  virtual ~MapShelf() = default;
  virtual Result<std::vector<std::string>> names() = 0;
  virtual Result<Map> read(const std::string& name) = 0;
  // Adds or replaces a map, whole or not at all.
  virtual Result<> write(const std::string& name, const Map& map) = 0;
  // Makes a saved map current. The message says what had to be repaired, if anything.
  virtual Result<StoreAnswer> open(const std::string& name) = 0;
  // Makes a map current that has no saved copy.
  virtual void open_unsaved(const std::string& name) = 0;
  // Keeps a change to the current map, which has a saved copy. Applying it took `work`.
  virtual Result<> log(const LogChange& change, int64_t work) = 0;
};

// The rules that every MapStore follows: names, backups, shipped maps, limits and the wording of
// answers. A shipped map gets a saved copy at its first edit, and that copy hides it.
class MapCatalog {
 public:
  explicit MapCatalog(MapShelf& shelf) : shelf_(shelf) {}

  // The first request must open a map.
  Result<StoreAnswer> answer(const StoreRequest& request);

 private:
  Result<StoreAnswer> handle(const LogChange& request);
  Result<StoreAnswer> handle(const SaveMap& request);
  Result<StoreAnswer> handle(const OpenMap& request);
  Result<StoreAnswer> handle(const CreateBlankMap& request);
  Result<StoreAnswer> handle(const ResetDefaultMap& request);
  Result<StoreAnswer> handle(const RestoreShippedMap& request);
  Result<StoreAnswer> handle(const ImportMap& request);
  Result<StoreAnswer> handle(const ListMaps& request);
  static Result<StoreAnswer> handle(const EncodeWorld& request);

  Result<> keep_change(const LogChange& request);
  // Saves a map, after backing up another of that name. Returns a remark about the backup.
  Result<std::string> put(const std::string& name, const Map& map);
  Result<StoreAnswer> put_and_open(const std::string& name, const Result<Map>& map,
                                   const std::string& message);
  Result<StoreAnswer> open_saved(const std::string& name, const std::string& message);

  MapShelf& shelf_;
  NamedMap current_;
  bool current_is_saved_ = false;
  std::optional<uint32_t> failed_batch_;
  std::string batch_failure_;
};

}  // namespace qek::host
