#pragma once

#include <optional>

#include "server/bots/navigation/search.hpp"

namespace qek::bots {

// Follows a route with the keys, whichever way the bot is looking.
class Walker {
 public:
  enum class Progress : uint8_t {
    idle,
    under_way,
    arrived,
    lost,     // knocked off the route, or fell short
    blocked,  // getting no further
  };

  void follow(Route route);
  void stop() { follow({}); }
  bool is_under_way() const { return !route_.empty(); }
  bool is_leaping() const { return leap_tick_.has_value(); }

  // Call once a tick, before the rest. Any news but `under_way` ends the route.
  Progress advance(const Player& self);

  // By a pad or a teleport. False if that is no part of the route.
  bool notice_carried();

  // Where the view must point for the leap ahead, if one is close.
  std::optional<Aim> required_aim(const Player& self) const;
  // A point some way along the route, to look towards.
  Vec3 outlook() const;

  uint16_t buttons(const Player& self, Aim aim, const Rules& rules);

 private:
  Progress progress(const Player& self);
  void pass_waypoints(const Body& body);
  uint16_t prepare_leap(const Leap& leap, const Player& self, Aim aim, const Rules& rules);

  Route route_;
  size_t next_ = 0;
  int stalled_ticks_ = 0;
  std::optional<int> leap_tick_;  // into the leap that starts at route_[next_]
};

}  // namespace qek::bots
