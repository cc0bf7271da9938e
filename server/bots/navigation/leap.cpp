#include "server/bots/navigation/leap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/bots/hands.hpp"
#include "sim/step.hpp"
#include "sim/world/sweep.hpp"

namespace qek::bots {
namespace {

// In order of preference.
constexpr std::array<Technique, 4> kTechniques{{
    {.run_ticks = 6},
    {.run_ticks = 1, .fires = true, .pitch = -kQuarterTurn},
    {.run_ticks = 6, .fires = true, .pitch = -kQuarterTurn},
    {.run_ticks = 6, .fires = true, .pitch = degrees(-70), .faces_back = true},
}};

constexpr int kMaxLeapTicks = 5 * kTicksPerSecond;
constexpr int kMaxApproachTicks = kTicksPerSecond;  // to the entrance of a ride
constexpr int kMaxRideTicks = 10 * kTicksPerSecond;
constexpr int kMinSteeringTicks = 6;  // keeps the wanted speed finite at the end of the flight
constexpr float kSpeedTolerance = 16;
constexpr float kLandingTolerance = 40;
constexpr float kLedgeClearance = 6;
constexpr int kWorkPerTick = 3;  // a tick of movement takes about this many sweeps

// Flies the leap alone on `map`, calling `watch(tick, body)` after each tick. Gives the last body,
// or nothing if a zone upset the leap.
std::optional<Body> fly(Leap leap, const Map& map, Collider& collider, auto&& watch) {
  Body body{.position = leap.takeoff, .on_ground = true};
  State state{.map = map};
  state.players.push_back({.id = 1, .life = Life::alive, .body = magnified(body, map.rules.scale)});
  Player& player = state.players.front();
  const Aim aim = leap.aim();
  Events events;
  for (int tick = 0; !leap.is_over(tick, body); ++tick) {
    events.clear();
    run_command(state, player, {aim, leap.buttons(tick, body, aim.yaw)}, events, collider);
    body = magnified(player.body, 1 / map.rules.scale);
    watch(tick, body);
    for (const Event& event : events) {
      const auto* moved = std::get_if<Teleported>(&event);
      if (moved == nullptr && !std::holds_alternative<Launched>(event)) continue;
      if (!leap.entrance || (moved != nullptr && moved->cause == TeleportCause::reset))
        return std::nullopt;
      leap.is_carried = true;
    }
  }
  if (leap.entrance && !leap.is_carried) return std::nullopt;
  return body;
}

}  // namespace

Aim Leap::aim() const {
  const Vec3 ahead = horizontal(entrance.value_or(landing) - takeoff);
  return {aim_along(technique.faces_back ? -ahead : ahead).yaw,
          static_cast<int16_t>(technique.pitch)};
}

uint16_t Leap::buttons(int tick, const Body& body, uint16_t yaw) const {
  if (entrance && is_carried) return 0;
  if (entrance) {
    const bool is_overhead = entrance->y > body.position.y + kPlayerHeight;
    return keys_towards(*entrance - body.position, yaw) | (is_overhead ? button::kJump : 0);
  }
  const Vec3 offset = horizontal(landing - body.position);
  if (tick < technique.run_ticks) return keys_towards(offset, yaw);
  if (tick == technique.run_ticks) {
    return keys_towards(offset, yaw) | button::kJump | (technique.fires ? button::kFire : 0);
  }
  const float seconds_left =
      static_cast<float>(std::max(ticks - tick, kMinSteeringTicks)) * kTickSeconds;
  const Vec3 correction = offset / seconds_left - horizontal(body.velocity);
  return glm::length(correction) > kSpeedTolerance ? keys_towards(correction, yaw) : 0;
}

bool Leap::is_over(int tick, const Body& body) const {
  if (entrance)
    return is_carried ? body.on_ground || tick >= kMaxRideTicks : tick >= kMaxApproachTicks;
  if (tick <= technique.run_ticks) return false;
  const bool fell_short = body.velocity.y < 0 && body.position.y < landing.y - kStepHeight;
  return body.on_ground || fell_short || tick >= kMaxLeapTicks;
}

bool Leap::has_arrived(const Body& body) const {
  const Vec3 offset = landing - body.position;
  return body.on_ground && std::abs(offset.y) <= kStepHeight &&
         glm::length(horizontal(offset)) <= kLandingTolerance;
}

std::optional<Leap> rehearse_ride(const Map& map, Collider& collider, Vec3 takeoff, Vec3 entrance,
                                  WorkBudget& work) {
  Leap ride{.takeoff = takeoff, .entrance = entrance};
  const std::optional<Body> end = fly(ride, map, collider, [&](int tick, const Body& /*body*/) {
    work.visited += kWorkPerTick;
    ride.ticks = tick;
  });
  if (!end || !end->on_ground) return std::nullopt;
  ride.landing = end->position;
  return ride;
}

Athletics::Athletics(const Rules& rules) : rules_(rules) {
  for (const Technique& technique : kTechniques) {
    arcs_.push_back(measure(technique));
    longest_leap_ = std::max(longest_leap_, arcs_.back().descent.back().distance);
  }
}

// Across an empty world, towards a landing that is too far off to brake for.
Athletics::Arc Athletics::measure(const Technique& technique) const {
  const Vec3 takeoff{kWorldSize / 2, kFloorHeight, kPlayerHeight};
  const Leap leap{takeoff, takeoff + Vec3(0, 0, kWorldSize), technique};
  Arc arc{technique, {Sample{}}};
  Collider collider;
  Map empty{.rules = rules_};
  empty.rules.scale = 1;
  fly(leap, empty, collider, [&](int tick, const Body& body) {
    const Vec3 offset = body.position - takeoff;
    if (offset.y >= arc.descent.back().rise) arc.descent.clear();
    arc.descent.push_back({tick, offset.y, offset.z});
  });
  return arc;
}

std::optional<int> Athletics::Arc::ticks_to(Vec3 offset) const {
  const auto below = std::partition_point(descent.begin(), descent.end(), [&](const Sample& at) {
    return at.rise >= offset.y + kLedgeClearance;
  });
  if (below == descent.begin()) return std::nullopt;
  const Sample& last_above = *(below - 1);
  if (last_above.distance + kPlayerHalfWidth < glm::length(horizontal(offset))) return std::nullopt;
  return last_above.tick;
}

std::optional<Technique> Athletics::technique_for(Vec3 offset) const {
  for (const Arc& arc : arcs_) {
    if (arc.ticks_to(offset)) return arc.technique;
  }
  return std::nullopt;
}

std::optional<Leap> Athletics::rehearse(const Map& map, Collider& collider, Vec3 takeoff,
                                        Vec3 landing, WorkBudget& work) const {
  QEK_ASSERT(map.rules == rules_);
  const auto charge = [&](int /*tick*/, const Body& /*body*/) { work.visited += kWorkPerTick; };
  for (const Arc& arc : arcs_) {
    const std::optional<int> ticks = arc.ticks_to(landing - takeoff);
    if (!ticks) continue;
    const Leap leap{takeoff, landing, arc.technique, *ticks};
    const std::optional<Body> end = fly(leap, map, collider, charge);
    if (end && leap.has_arrived(*end)) return leap;
  }
  return std::nullopt;
}

}  // namespace qek::bots
