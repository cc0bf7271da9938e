#include "frontends/client/race/jump_coach.hpp"

#include <cmath>

#include "frontends/client/race/flight.hpp"

namespace qek::client {
namespace {

constexpr int kLongestDelayTicks = kTicksPerSecond / 2;  // later, it is a shot from the air
constexpr int kLatestPerfectDelayTicks = 3;
constexpr float kPerfectShare = 0.95F;
constexpr float kLeastWallHeight = 4;  // of a blast over the ground, in player units

// From open ground, in player units.
float height_with(Rules rules, int delay_ticks, int pitch) {
  rules.scale = 1;
  Collider collider;
  const TakeOff take_off{.position = {kWorldSize / 2, kFloorHeight, kWorldSize / 2},
                         .aim = {0, static_cast<int16_t>(pitch)},
                         .shot_delay = delay_ticks};
  return height_of(arc_of({.rules = rules}, take_off, collider));
}

}  // namespace

void JumpCoach::note(const Player& player, const Events& events, const Rules& rules) {
  const Exploded* blast = nullptr;
  for (const Event& event : events) {
    if (is_jump_cut(event) || std::holds_alternative<Launched>(event)) climb_.reset();
    if (std::holds_alternative<Jumped>(event)) jump_command_ = player.commands;
    if (const auto* fired = std::get_if<Fired>(&event)) {
      shot_ = fired->rocket;
      shot_pitch_ = player.aim.pitch;
    }
    if (const auto* exploded = std::get_if<Exploded>(&event)) blast = exploded;
    if (std::holds_alternative<Pushed>(event) && blast != nullptr) begin(player, *blast, rules);
  }
  if (climb_) climb_->top = std::max(climb_->top, player.body.position.y);
  if (climb_ && player.body.velocity.y <= 0) {
    report_ = report_on(*std::exchange(climb_, std::nullopt), rules);
  }
  if (!player.body.on_ground) return;
  jump_command_.reset();
  ground_command_ = player.commands;
  ground_height_ = player.body.position.y;
}

void JumpCoach::begin(const Player& player, const Exploded& blast, const Rules& rules) {
  if (blast.rocket != shot_.command || player.body.velocity.y <= 0) return;
  const bool is_from_ground =
      static_cast<int>(shot_.command - ground_command_) <= kLongestDelayTicks;
  const float base = is_from_ground ? ground_height_ : player.body.position.y;
  climb_ = {.is_from_ground = is_from_ground,
            .is_off_wall = blast.position.y > base + kLeastWallHeight * rules.scale,
            .pitch = shot_pitch_,
            .base = base,
            .top = player.body.position.y};
  if (is_from_ground && jump_command_) {
    climb_->delay_ticks = static_cast<int>(shot_.command - *jump_command_);
  }
}

// The advice comes from trying each correction in the simulation.
JumpReport JumpCoach::report_on(const Climb& climb, const Rules& rules) {
  int best_delay = 0;
  float best = 0;
  for (int delay = 0; delay <= kLatestPerfectDelayTicks; ++delay) {
    const float height = height_with(rules, delay, -kQuarterTurn);
    if (height > best) best_delay = delay;
    best = std::max(best, height);
  }
  const float height = (climb.top - climb.base) / rules.scale;
  const bool is_plain = climb.is_from_ground && !climb.is_off_wall;
  const bool is_perfect = is_plain && height >= best * kPerfectShare;
  const auto advice = [&]() -> std::string_view {
    if (!is_plain) return "The nearer the blast is to your feet, the harder it pushes";
    if (is_perfect) return "Perfect";
    if (!climb.delay_ticks) return "Jump as you fire, to go much higher";
    const int delay = std::max(*climb.delay_ticks, 0);
    const float by_aim = height_with(rules, delay, -kQuarterTurn);
    const float by_timing = height_with(rules, best_delay, climb.pitch);
    if (std::min(by_aim, by_timing) >= best * kPerfectShare) {
      return "Good. To go higher, keep the blast right under your feet";
    }
    if (by_aim > by_timing) return "Look further down";
    return delay > best_delay ? "Fire sooner after you jump" : "Fire a moment after you jump";
  };
  return {climb.delay_ticks,
          static_cast<int>(std::lround(climb.pitch * 90.0F / kQuarterTurn)),
          static_cast<int>(std::lround(height)),
          static_cast<int>(std::lround(best)),
          is_perfect,
          advice()};
}

}  // namespace qek::client
