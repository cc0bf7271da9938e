#pragma once

#include <array>

#include "server/host/match.hpp"

namespace qek::host {

// Sends those who watch a player that player's keys and clock.
class WatchFeed {
 public:
  explicit WatchFeed(Match& match) : match_(match) {}

  // Call after each step.
  void publish();

 private:
  Match& match_;
  std::array<uint16_t, 256> buttons_{};  // by player: all that were held since the last snapshot
};

}  // namespace qek::host
