#pragma once

#include "schemas/result.hpp"
#include "server/library/requests.hpp"

namespace qek::library {

// The maps that a catalogue can open without having saved them. It never changes them, and any
// thread may ask.
class Originals {
 public:
  virtual ~Originals() = default;

  virtual Result<MapNames> names() = 0;
  virtual Result<Map> read(const std::string& name) = 0;
};

// Each is built whenever it is read.
Originals& shipped_originals();

// The names that are in either, sorted.
MapNames merged(MapNames names, const MapNames& more);

}  // namespace qek::library
