#include "server/bots/solver/pilot.hpp"

#include <algorithm>
#include <cmath>

#include "server/bots/hands.hpp"

namespace qek::solver {
namespace {

constexpr int kLongestMoveTicks = 4 * kTicksPerSecond;
constexpr int kHoldTicks = 6;        // the least time between two turns of the view
constexpr int kAimingTicks = 30;     // how long a shot waits for something to be in range
constexpr int kBlastTicks = 6;       // for a rocket at the feet to go off
constexpr int kCoarsestAngle = 256;  // a yaw with one byte of zeros packs smaller
constexpr int kLeastTurn = bots::degrees(5);
constexpr float kArrivalDistance = 24;

uint16_t coarse_yaw_along(Vec3 direction) {
  return static_cast<uint16_t>((aim_along(direction).yaw + kCoarsestAngle / 2) & -kCoarsestAngle);
}

// Until the body comes down to that height, or else until the top of its flight.
float seconds_until(float height, const Body& body, float gravity) {
  constexpr float kLeast = 0.1F;
  if (body.on_ground) return kLeast;
  if (gravity <= 0) return 1;
  const float squared =
      body.velocity.y * body.velocity.y + 2 * gravity * (body.position.y - height);
  return std::max((body.velocity.y + std::sqrt(std::max(squared, 0.0F))) / gravity, kLeast);
}

}  // namespace

Pilot::Pilot(const Move& move, const Player& player, const Rules& rules, LifeSizeWorld world)
    : move_(move),
      rules_(rules),
      world_(world),
      aim_(player.aim),
      heading_(direction_or(horizontal(move.target - player.body.position / rules.scale),
                            forward_dir(player.aim.yaw))),
      run_ticks_(player.body.on_ground ? move.run_ticks : 0) {}

Command Pilot::next_command(const Player& player) {
  const Body body = bots::magnified(player.body, 1 / rules_.scale);
  has_flown_ = has_flown_ || !body.on_ground;
  if (tick_ < run_ticks_ && (!body.on_ground || (move_.jumps && is_at_edge(body)))) {
    run_ticks_ = tick_;
  }
  const int since_run = tick_ - run_ticks_;
  const bool jumps = move_.jumps && since_run >= 0;
  uint16_t buttons = jumps ? button::kJump : 0;

  const std::optional<Shot>& shot = move_.shot;
  // Reloading counts down before a command fires.
  const bool is_aiming = shot && !has_fired_ && player.is_loaded() &&
                         since_run >= shot->delay_ticks &&
                         since_run < shot->delay_ticks + kAimingTicks;
  if (is_aiming && is_in_range(body)) {
    has_fired_ = true;
    aim_ = shot->aim;
    held_until_ = tick_ + kHoldTicks;
    strafe_key_ = 0;
    buttons |= button::kFire;
  }
  if (has_fired_ && shot->is_crouched) buttons |= button::kCrouch;
  buttons |= steer(body, tick_ >= held_until_);
  ++tick_;
  return {aim_, buttons};
}

bool Pilot::is_done(const Player& player) const {
  if (tick_ >= kLongestMoveTicks) return true;
  if (!player.body.on_ground) return false;
  if (has_flown_) return true;
  if (move_.shot) return tick_ >= run_ticks_ + move_.shot->delay_ticks + kBlastTicks;
  return tick_ >= run_ticks_ + (move_.jumps ? 1 : 0);
}

bool Pilot::is_at_edge(const Body& body) const {
  return is_free(world_, body.position + body.velocity * kTickSeconds - kUp * kStepHeight);
}

bool Pilot::is_in_range(const Body& body) const {
  const Shot& shot = *move_.shot;
  const Vec3 eye = body.position + kUp * (shot.is_crouched ? kCrouchedEyeHeight : kEyeHeight);
  return cast_ray(world_, {eye, view_dir(shot.aim), shot.range}).has_value();
}

Vec3 Pilot::wanted_velocity(const Body& body) {
  const Vec3 offset = horizontal(move_.target - body.position);
  const float distance = glm::length(offset);
  if (distance > kArrivalDistance && glm::dot(offset, heading_) > 0) heading_ = offset / distance;
  const float top_speed = std::max(glm::length(horizontal(body.velocity)), rules_.move_speed);
  if (move_.steering == Steering::past) return heading_ * top_speed;
  const float speed = distance / seconds_until(move_.target.y, body, rules_.gravity);
  return direction_or(offset, heading_) * std::min(speed, top_speed);
}

uint16_t Pilot::steer(const Body& body, bool may_turn) {
  if (move_.steering == Steering::none) return 0;
  if (!may_turn && strafe_key_ != 0) return strafe_key_;
  const Vec3 wanted = wanted_velocity(body);
  const Vec3 velocity = horizontal(body.velocity);
  const bool wants_speed = length_squared(wanted) >= 0.99F * length_squared(velocity);
  strafe_key_ = 0;
  if (may_turn && move_.strafes && !body.on_ground && wants_speed &&
      glm::dot(velocity, heading_) > rules_.move_speed / 2) {
    return strafe(body, wanted);
  }
  const Aim ahead{coarse_yaw_along(heading_), 0};
  if (may_turn && bots::angle_between(aim_, ahead) > kLeastTurn) {
    aim_ = ahead;
    held_until_ = tick_ + kHoldTicks;
  }
  if (body.on_ground) return bots::keys_towards(wanted, aim_.yaw);
  // A smaller error would have the keys flutter.
  const float tolerance = std::max(rules_.air_accel * rules_.move_speed * kTickSeconds, 24.0F);
  if (length_squared(wanted - velocity) > tolerance * tolerance) {
    return bots::keys_towards(wanted - velocity, aim_.yaw);
  }
  return move_.steering == Steering::past ? bots::keys_towards(wanted, aim_.yaw) : 0;
}

// Holds a side key, with the view so turned that the key adds speed for as long as it is held.
uint16_t Pilot::strafe(const Body& body, Vec3 wanted) {
  const float speed = glm::length(horizontal(body.velocity));
  const Vec3 forward = horizontal(body.velocity) / speed;
  const float side = glm::dot(wanted, right_of(forward)) > 0 ? 1 : -1;
  const float gain = rules_.air_accel * rules_.move_speed * kTickSeconds * kHoldTicks;
  const float spare = std::min(rules_.air_wish_speed, rules_.move_speed) - gain;
  const float lean = std::clamp(spare / speed, 0.0F, 1.0F);
  aim_ = {coarse_yaw_along(forward - right_of(forward) * (side * lean)), 0};
  held_until_ = tick_ + kHoldTicks;
  strafe_key_ = side > 0 ? button::kRight : button::kLeft;
  return strafe_key_;
}

}  // namespace qek::solver
