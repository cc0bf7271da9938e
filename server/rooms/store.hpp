#pragma once

#include <functional>
#include <string>

#include "schemas/result.hpp"
#include "server/rooms/room.hpp"

namespace qek::rooms {

using Done = std::function<void(const Result<>&)>;

// What goes with a room's row.
enum class Erasure : uint8_t {
  everything,
  // Its folders stay if they turn out to hold a map, as they may have since before it had a row.
  unless_edited,
};

// Keeps rooms between runs. No call waits. What is asked for one room is done in order, and `done`,
// if there is one, is called later, on the directory's thread.
class Store {
 public:
  virtual ~Store() = default;
  virtual void put(const Row& row, Done done) = 0;
  virtual void erase(const std::string& name, Erasure erasure, Done done) = 0;
};

}  // namespace qek::rooms
