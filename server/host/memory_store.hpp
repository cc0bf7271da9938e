#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "server/host/map_catalog.hpp"

namespace qek::host {

// Maps kept in memory, for offline play, bot matches and tests. Answers are ready at once.
class MemoryStore final : public MapStore, private MapShelf {
 public:
  // Adds a saved map, as if an earlier run had left it. The name must be valid.
  void add(const std::string& name, Map map) { maps_[name] = std::move(map); }
  // Makes a saved or shipped map current, and returns it for the Host. Call it before any request.
  Result<NamedMap> start(const std::string& name);

  void submit(StoreRequest request) override { answers_.push_back(catalog_.answer(request)); }
  std::optional<Result<StoreAnswer>> poll() override;

  const std::map<std::string, Map>& saved() const { return maps_; }
  const std::string& current_name() const { return current_name_; }

  // Asked before each write, an edit's included; an error refuses the write with that reason.
  // A Map is cheap to copy, so a listener may keep it and store it later.
  std::function<Result<>(const std::string& name, const Map& map)> on_write;

 private:
  Result<std::vector<std::string>> names() override;
  Result<Map> read(const std::string& name) override { return maps_[name]; }
  Result<> write(const std::string& name, const Map& map) override;
  Result<StoreAnswer> open(const std::string& name) override;
  void open_unsaved(const std::string& name) override { current_name_ = name; }
  Result<> log(const LogChange& change, int64_t work) override;

  std::map<std::string, Map> maps_;
  std::string current_name_;
  MapCatalog catalog_{*this};
  std::deque<Result<StoreAnswer>> answers_;
};

}  // namespace qek::host
