#pragma once

#include <optional>
#include <vector>

#include "server/bots/life_size.hpp"
#include "sim/world/work.hpp"

namespace qek::bots {

// A way to leave the ground, from a standstill.
struct Technique {
  int run_ticks = 0;
  bool fires = false;
  int pitch = 0;
  bool faces_back = false;  // the blast then pushes forward as well as up
};

// A jump or a rocket jump to a chosen place, or a ride there by a pad or a teleport. The same
// functions fly it in rehearsal and in play.
struct Leap {
  Vec3 takeoff{0};
  Vec3 landing{0};
  Technique technique;
  int ticks = 0;                 // from the first step to touching down
  std::optional<Vec3> entrance;  // of a ride: what to run at
  bool is_carried = false;       // the ride has begun

  // What to look at until the shot is away.
  Aim aim() const;
  uint16_t buttons(int tick, const Body& body, uint16_t yaw) const;
  bool is_over(int tick, const Body& body) const;
  bool has_arrived(const Body& body) const;
};

// Runs from `takeoff` at a zone, and gives the ride if that ends on the ground with no reset.
std::optional<Leap> rehearse_ride(const Map& map, Collider& collider, Vec3 takeoff, Vec3 entrance,
                                  WorkBudget& work);

// What leaps can do under one set of rules, measured by running the simulation.
class Athletics {
 public:
  explicit Athletics(const Rules& rules);

  const Rules& rules() const { return rules_; }
  float jump_height() const { return arcs_.front().descent.front().rise; }
  float longest_leap() const { return longest_leap_; }

  // The plainest technique that would cover `offset` if nothing were in the way.
  std::optional<Technique> technique_for(Vec3 offset) const;

  // A leap that arrives when it is tried on `map`. Each tick tried is charged to `work`.
  std::optional<Leap> rehearse(const Map& map, Collider& collider, Vec3 takeoff, Vec3 landing,
                               WorkBudget& work) const;

 private:
  struct Sample {
    int tick = 0;
    float rise = 0;
    float distance = 0;
  };
  struct Arc {
    Technique technique;
    std::vector<Sample> descent;  // from the apex on; never empty

    std::optional<int> ticks_to(Vec3 offset) const;
  };

  Arc measure(const Technique& technique) const;

  Rules rules_;
  std::vector<Arc> arcs_;
  float longest_leap_ = 0;
};

}  // namespace qek::bots
