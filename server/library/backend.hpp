#pragma once

#include <string>
#include <vector>

#include "schemas/result.hpp"
#include "server/library/requests.hpp"

namespace qek::library {

struct RecoveredMap {
  Map map;
  std::vector<std::string> remarks;  // what had to be repaired, for the user
};

// Where saved maps lie: in memory or on disk. Every name given to it is valid.
class Backend {
 public:
  virtual ~Backend() = default;

  // For a map that is not open, these three may run on a second thread beside all the others.
  virtual Result<MapNames> names() = 0;
  virtual Result<Map> read(const std::string& name) = 0;
  // Adds or replaces a map, whole or not at all.
  virtual Result<> write(const std::string& name, const Map& map) = 0;

  // Makes a saved map ready for changes. One that is already open is read again.
  virtual Result<RecoveredMap> open(const std::string& name) = 0;
  // These four take a map that is open.
  virtual Result<> append(const std::string& name, const LogChange& change) = 0;
  virtual const Map& latest(const std::string& name) = 0;
  virtual Result<> flush(const std::string& name) = 0;  // brings all its files up to date
  virtual void close(const std::string& name) = 0;

  // Notes which map the next run should start on.
  virtual void remember_current(const std::string& name) = 0;
};

}  // namespace qek::library
