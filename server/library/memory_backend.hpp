#pragma once

#include <functional>
#include <map>
#include <string>

#include "server/library/backend.hpp"

namespace qek::library {

// Maps kept in memory, for offline play, bot matches and tests.
class MemoryBackend final : public Backend {
 public:
  // Adds a saved map, as if an earlier run had left it. The name must be valid.
  void add(const std::string& name, Map map) { maps_[name] = std::move(map); }

  const std::map<std::string, Map>& saved() const { return maps_; }
  const std::string& current_name() const { return current_name_; }

  // Asked before each write, an edit's included; an error refuses the write with that reason.
  // A Map is cheap to copy, so a listener may keep it and store it later.
  std::function<Result<>(const std::string& name, const Map& map)> on_write;

 private:
  Result<MapNames> names() override;
  Result<Map> read(const std::string& name) override { return maps_[name]; }
  Result<> write(const std::string& name, const Map& map) override;
  Result<RecoveredMap> open(const std::string& name) override { return RecoveredMap{maps_[name]}; }
  Result<> append(const std::string& name, const LogChange& change) override {
    return write(name, change.result);
  }
  const Map& latest(const std::string& name) override { return maps_[name]; }
  Result<> flush(const std::string& name) override { return write(name, Map(latest(name))); }
  void close(const std::string& /*name*/) override {}
  void remember_current(const std::string& name) override { current_name_ = name; }

  std::map<std::string, Map> maps_;
  std::string current_name_;
};

}  // namespace qek::library
