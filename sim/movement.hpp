#pragma once

#include "sim/command.hpp"
#include "sim/movement/path.hpp"
#include "sim/rules.hpp"
#include "sim/world/collider.hpp"

namespace qek {

inline constexpr float kStepHeight = 18;          // in player units
inline constexpr float kMinGroundNormalY = 0.7F;  // just admits a slope of 45 degrees

// The part of a player that moves.
struct Body {
  Vec3 position{0};  // the centre of the feet
  Vec3 velocity{0};
  bool on_ground = false;
  uint8_t push_ticks = 0;  // until friction returns after a blast

  bool operator==(const Body&) const = default;
  static void list_fields(auto&& field) {
    field("position", &Body::position);
    field("velocity", &Body::velocity);
    field("on_ground", &Body::on_ground);
    field("push_ticks", &Body::push_ticks);
  }
};

struct MoveOutcome {
  bool jumped = false;
  bool landed = false;
  float landing_speed = 0;
};

struct MoveOptions {
  int sim_version = kSimVersion;
  Path* path = nullptr;  // gains the corners between the move's two ends
};

// One tick on foot: jump, friction, acceleration, gravity, move, ground check. The collider and the
// rules have the same scale.
MoveOutcome move_body(Body& body, const Command& command, Collider& collider, const Rules& rules,
                      MoveOptions options = {});

// One tick of the editor's flight, through geometry.
void fly_body(Body& body, const Command& command, const Hull& hull = Hull());

// A body at rest at `position`, on the ground if it touches any.
Body resting_body(Collider& collider, Vec3 position);

Vec3 within_max_speed(Vec3 velocity, const Rules& rules);

// Adds a blast's push.
void push_body(Body& body, Vec3 impulse, const Rules& rules);

// The same, through thread_collider().
MoveOutcome move_body(Body& body, const Command& command, const Node& world, const Rules& rules);
Body resting_body(const Node& world, Vec3 position);

}  // namespace qek
