#pragma once

#include <algorithm>

#include "server/limits/rate_limit.hpp"
#include "sim/state.hpp"

namespace qek::host {

// Paces the spawns that a client asks for, by Play or by `kill`, so that asking is never a way
// round the respawn delay or the reload.
class SpawnGate {
 public:
  void ask() { wish_ = Wish::enter; }
  void ask_respawn() { wish_ = Wish::respawn; }
  void cancel() { wish_ = Wish::none; }

  // Keeps the next spawn back for as long as this player would have had to wait anyway.
  void hold_for(const Player& player, uint32_t now) {
    earliest_tick_ = now + std::max(player.respawn_ticks, player.reload_ticks);
  }

  // True once for each time that it was asked.
  bool opens(const Player& player, uint32_t now) {
    // Whoever dies while waiting for a `kill` comes back like any other of the dead.
    if (wish_ == Wish::respawn && !player.is_alive()) cancel();
    if (wish_ == Wish::none || now < earliest_tick_) return false;
    if (!limit_.allows(static_cast<double>(now) / kTicksPerSecond)) return false;
    cancel();
    return true;
  }

 private:
  enum class Wish : uint8_t { none, enter, respawn };

  Wish wish_ = Wish::none;
  uint32_t earliest_tick_ = 0;
  RateLimit limit_{0.5, 3};
};

}  // namespace qek::host
