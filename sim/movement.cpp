#include "sim/movement.hpp"

#include <algorithm>

#include "sim/operations.hpp"
#include "sim/slide.hpp"
#include "sim/world/sweep.hpp"

namespace qek {
namespace {

constexpr float kCrouchSpeedFactor = 0.5F;
constexpr float kFlySpeed = 320;
constexpr float kSprintFactor = 3;
constexpr uint8_t kPushTicks = kTicksPerSecond / 10;

// Where the keys point, and how fast the player wants to go there.
struct Wish {
  Vec3 direction{0};
  float speed = 0;
};

float key_axis(const Command& command, uint16_t positive, uint16_t negative) {
  return (command.holds(positive) ? 1.0F : 0.0F) - (command.holds(negative) ? 1.0F : 0.0F);
}

Vec3 keyed_direction(const Command& command, Vec3 forward, Vec3 right) {
  return forward * key_axis(command, button::kForward, button::kBack) +
         right * key_axis(command, button::kRight, button::kLeft);
}

Wish wish_of(const Command& command, bool on_ground, const Rules& rules) {
  if (!command.holds(button::kForward | button::kBack | button::kLeft | button::kRight)) return {};
  const Vec3 forward = forward_dir(command.aim.yaw);
  const Vec3 keyed = keyed_direction(command, forward, right_of(forward));
  if (keyed == Vec3(0)) return {};
  const bool is_slowed = on_ground && command.holds(button::kCrouch);
  const float speed = rules.move_speed * rules.scale;
  return {keyed / glm::length(keyed), speed * (is_slowed ? kCrouchSpeedFactor : 1)};
}

Vec3 apply_friction(Vec3 velocity, const Rules& rules) {
  const float speed = glm::length(velocity);
  const float drop =
      std::max(speed, rules.stop_speed * rules.scale) * rules.friction * kTickSeconds;
  QEK_NOTE("friction", speed, drop);
  return speed > drop ? velocity * ((speed - drop) / speed) : Vec3(0);
}

// Adds speed along the wish, until the speed along it reaches `target_speed`.
Vec3 accelerate(Vec3 velocity, Wish wish, float accel, float target_speed) {
  const float gain = std::min(accel * kTickSeconds * wish.speed,
                              target_speed - glm::dot(velocity, wish.direction));
  QEK_NOTE("acceleration", velocity, gain);
  return gain > 0 ? velocity + wish.direction * gain : velocity;
}

// Friction comes first: the other order settles at 224, not at move_speed.
Vec3 ground_velocity(Vec3 velocity, Wish wish, const Rules& rules) {
  if (wish.speed == 0) return {};
  return accelerate(apply_friction(velocity, rules), wish, rules.ground_accel, wish.speed);
}

// With no friction, so that a blast can carry someone who stays on their feet.
Vec3 pushed_velocity(Vec3 velocity, Wish wish, const Rules& rules) {
  return accelerate(velocity, wish, rules.ground_accel, wish.speed);
}

Vec3 air_velocity(Vec3 velocity, Wish wish, const Rules& rules) {
  const float target_speed = std::min(wish.speed, rules.air_wish_speed * rules.scale);
  velocity = accelerate(velocity, wish, rules.air_accel, target_speed);
  velocity.y -= rules.gravity * rules.scale * kTickSeconds;
  return velocity;
}

Vec3 next_velocity(const Body& body, Wish wish, const Rules& rules) {
  if (!body.on_ground) return air_velocity(body.velocity, wish, rules);
  if (body.push_ticks > 0) return pushed_velocity(body.velocity, wish, rules);
  return ground_velocity(body.velocity, wish, rules);
}

}  // namespace

Vec3 within_max_speed(Vec3 velocity, const Rules& rules) {
  const float limit = rules.max_speed * rules.scale;
  return glm::clamp(velocity, -limit, limit);
}

[[gnu::flatten]] MoveOutcome move_body(Body& body, const Command& command, Collider& collider,
                                       const Rules& rules, MoveOptions options) {
  QEK_ASSERT(collider.scale() == rules.scale);
  QEK_OPERATION("move", body.position);
  const bool jumps = body.on_ground && command.holds(button::kJump);
  if (jumps) {
    body.velocity.y = rules.jump_speed * rules.scale;
    body.on_ground = false;
  }
  const Wish wish = wish_of(command, body.on_ground, rules);
  QEK_NOTE("wish", wish.direction, wish.speed);
  body.velocity = within_max_speed(next_velocity(body, wish, rules), rules);
  QEK_NOTE("new velocity", body.velocity);

  MoveOutcome outcome = slide_body(
      body, collider, {options, jumps || body.push_ticks > 0, rules.gravity * rules.scale});
  outcome.jumped = jumps;
  // Whoever lands on a ledge's last units may be past them by the end of the tick.
  if (outcome.landed && command.holds(button::kJump) && options.sim_version >= 2) {
    body.on_ground = true;
  }
  // A slanted wall can turn the speed of two axes onto one.
  body.velocity = within_max_speed(body.velocity, rules);
  if (body.push_ticks > 0) --body.push_ticks;
  QEK_NOTE("end of move", body);
  return outcome;
}

void fly_body(Body& body, const Command& command, const Hull& hull) {
  const Vec3 keyed = keyed_direction(command, view_dir(command.aim), right_dir(command.aim.yaw)) +
                     kUp * key_axis(command, button::kJump, button::kCrouch);
  const float speed = kFlySpeed * hull.scale * (command.holds(button::kSprint) ? kSprintFactor : 1);
  const Vec3 velocity = direction_or(keyed, Vec3(0)) * speed;
  body = {.position = hull.clamped(body.position + velocity * kTickSeconds), .velocity = velocity};
  QEK_NOTE("flight", body);
}

void push_body(Body& body, Vec3 impulse, const Rules& rules) {
  if (impulse.y > 0) body.on_ground = false;
  if (body.on_ground) impulse.y = 0;
  body.velocity = within_max_speed(body.velocity + impulse, rules);
  QEK_NOTE("push", impulse, body.velocity);
  body.push_ticks = kPushTicks;
}

}  // namespace qek
