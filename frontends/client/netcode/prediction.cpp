#include "frontends/client/netcode/prediction.hpp"

#include <algorithm>
#include <cmath>

#include "frontends/client/reserve_rockets.hpp"
#include "sim/step.hpp"
#include "sim/zones/practice.hpp"

namespace qek::client {
namespace {

constexpr float kFadeSeconds = 0.033F;  // leaves a twentieth of an error after 100 ms
constexpr float kNegligibleError = 1e-3F;
constexpr float kCrouchEyeSpeed = 240;  // in units a second
constexpr size_t kRememberedExplosions = 32;

// Health, scores and whether a run is clean are the host's alone.
bool agree(const Player& a, const Player& b) {
  return a.life == b.life && a.body == b.body && a.rockets == b.rockets &&
         a.reload_ticks == b.reload_ticks && a.run.phase == b.run.phase &&
         a.run.started == b.run.started && a.run.splits == b.run.splits &&
         a.run.milliseconds == b.run.milliseconds;
}

wire::Cause likeliest_cause(uint8_t causes) {
  using enum wire::Cause;
  for (const wire::Cause cause : {host_command, stall, other_player, edit, local_tuning}) {
    if ((causes & wire::cause_bit(cause)) != 0) return cause;
  }
  return unexplained;
}

// The part of a tick's rise or drop that neither a slope nor a flight accounts for.
float stair_height(const Body& before, const Body& after, float scale) {
  const Vec3 move = after.position - before.position;
  if (before.on_ground && after.on_ground) {
    return std::abs(move.y) > glm::length(horizontal(move)) + scale ? move.y : 0;
  }
  const float rise = move.y - std::max({before.velocity.y, after.velocity.y, 0.0F}) * kTickSeconds;
  return rise > scale ? rise : 0;
}

}  // namespace

Prediction::Prediction() : state_{.players = {Player{}}}, guesses_(kKeptCommands) {
  for (Guess& each : guesses_) reserve_rockets(each.result);
  shown_explosions_.reserve(kRememberedExplosions);
}

void Prediction::set_map(const Map& map, const Rules& rules) {
  state_.map = map;
  state_.map.rules = rules;
}

void Prediction::run_guess(Guess& guess) {
  events_.clear();
  previous_position_ = player().body.position;
  if (guess.from) {
    restore(state_.map, state_.players.front(), *guess.from, events_,
            collider_.follow(state_.map.world, state_.map.rules.scale));
  }
  run_command(state_, state_.players.front(), guess.command, events_, collider_);
  guess.result = player();
  desync_log_.note_prediction(guess.command, player(), state_.map);
  if (std::any_of(events_.begin(), events_.end(), is_jump_cut)) {
    previous_position_ = player().body.position;
  }
}

const Events& Prediction::run(Command command, std::optional<Savepoint> from) {
  const Body before = player().body;
  Guess& next = guess(++latest_sequence_);
  next.from = std::move(from);
  next.command = command;
  run_guess(next);
  if (std::any_of(events_.begin(), events_.end(), is_jump_cut)) {
    view_error_ = Vec3(0);
  } else if (player().is_in_play()) {
    // A stair is climbed within a tick, and the view follows it gently.
    const float stair = stair_height(before, player().body, collider_.scale());
    previous_position_.y += stair;
    view_error_.y -= stair;
  }
  return events_;
}

Reconciliation Prediction::compare(const wire::OwnState& own) const {
  const Player& predicted = guesses_[own.acknowledged % kKeptCommands].result;
  Reconciliation result{agree(predicted, own.player)};
  if (result.agreed || !predicted.is_alive()) return result;
  result.correction = likeliest_cause(own.causes | expected_causes_);
  return result;
}

void Prediction::adopt(const wire::OwnState& own, bool snaps) {
  const Vec3 old_position = player().body.position;
  const Vec3 old_previous = previous_position_;
  state_.players.front() = own.player;
  expected_causes_ = 0;
  if (latest_sequence_ - own.acknowledged < kKeptCommands) {
    guess(own.acknowledged).result = own.player;
    for (uint32_t sequence = own.acknowledged; sequence != latest_sequence_;) {
      run_guess(guess(++sequence));
    }
  } else {
    expect_correction(wire::Cause::stall);  // too far behind to rerun
  }
  const Vec3 shift = player().body.position - old_position;
  previous_position_ = snaps ? player().body.position : old_previous + shift;
  view_error_ = snaps ? Vec3(0) : view_error_ - shift;
}

bool Prediction::is_new_explosion(uint32_t rocket) {
  auto& shown = shown_explosions_;
  if (std::find(shown.begin(), shown.end(), rocket) != shown.end()) return false;
  if (shown.size() == kRememberedExplosions) shown.erase(shown.begin());
  shown.push_back(rocket);
  return true;
}

void Prediction::fade(float seconds) {
  view_error_ *= std::exp(-seconds / kFadeSeconds);
  if (glm::length(view_error_) < kNegligibleError) view_error_ = Vec3(0);
  const float reach = kCrouchEyeSpeed * seconds;
  eye_height_ = std::clamp(player().eye_height(), eye_height_ - reach, eye_height_ + reach);
}

Vec3 Prediction::shown_position(float tick_fraction) const {
  return previous_position_ + (player().body.position - previous_position_) * tick_fraction +
         view_error_;
}

}  // namespace qek::client
