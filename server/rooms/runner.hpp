#pragma once

#include <string>

#include "server/rooms/room.hpp"

namespace qek::rooms {

// Starts and stops rooms. No call waits: what comes of one is told to the directory later.
class Runner {
 public:
  virtual ~Runner() = default;
  // `on_opened` follows unless it fails, and `on_stopped` in the end either way.
  virtual void start(const Row& row, bool is_new) = 0;
  // At most once for each start, perhaps before the room has opened. Its guests are told `why`.
  virtual void stop(const std::string& name, const Refusal& why) = 0;
};

}  // namespace qek::rooms
