#pragma once

#include <deque>

#include "server/host/match.hpp"

namespace qek::host {

// Lets a browser's tab come back to its player, with the score and the place that it left, after a
// reload or a lost connection. Meanwhile the player waits outside the arena, and is in no roster.
class Seats {
 public:
  static constexpr double kKeptSeconds = 120;

  explicit Seats(Match& match) : match_(match) {}

  // For a client that has hung up or gone silent. One that names no tab just leaves.
  void vacate(Session& session);
  // For a session that has just given its token. It takes over from the same tab's last
  // connection, even if that still seems open, or else from a tab of that browser that has gone.
  // True if the session has another player now.
  bool reclaim(Session& session);
  // Whether this link is likely to take over from one that is still counted.
  bool expects(const Link& link) const;

  // Call before each step.
  void release_expired();

 private:
  struct Kept {
    std::string token;
    std::string tab;
    PlayerId player = kNobody;
    double until = 0;
    SpawnGate spawn_gate;
    std::optional<Foothold> foothold;
  };

  bool keep(Session& session);

  Match& match_;
  std::deque<Kept> kept_;  // the oldest first
};

}  // namespace qek::host
