#include "schemas/import/cube2/play/pad_aim.hpp"

#include <algorithm>

#include "sim/movement.hpp"
#include "sim/zones/course.hpp"
#include "sim/zones/pad.hpp"

namespace qek::importer {
namespace {

constexpr size_t kMostLandingsTried = 12;
constexpr int kLongestThrowTicks = 10 * kTicksPerSecond;
constexpr float kLandingTolerance = 64;  // in player units

// Where a player is when a pad throws them: in its middle, or just onto it from an open side. One
// that hangs in the air is met from below, by their head.
std::vector<Vec3> entrances_of(const Box& box, Collider& collider) {
  const std::optional<Vec3> middle = room_near(collider, foot_of(box));
  if (!middle) return {};
  const Sweep down =
      sweep_player(collider, *middle, -kUp * (collider.hull().above.y - collider.scale()));
  if (!down.hit) return {down.end};
  const Vec3 reach = Vec3(box.size()) / 2.0F + collider.hull().below - collider.scale();
  const Vec3 raised = sweep_player(collider, *middle, kUp * (kStepHeight * collider.scale())).end;
  std::vector<Vec3> entrances{*middle};
  for (const Vec3 side : {Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0), Vec3(0, 0, -1)}) {
    const Sweep out = sweep_player(collider, raised, side * reach);
    if (!out.hit) entrances.push_back(sweep_player(collider, out.end, *middle - raised).end);
  }
  return entrances;
}

struct PadRehearsal {
  Collider& collider;
  Rules rules;
  std::vector<Vec3> entrances;
  WorkBudget& work;

  bool lands_near(Vec3 from, Vec3 target, Vec3 landing) const {
    Body body{from, throw_between(from, target, rules).velocity};
    for (int tick = 0; tick < kLongestThrowTicks && !body.on_ground; ++tick) {
      work.visit();
      move_body(body, {}, collider, rules);
    }
    const Vec3 miss = (body.position - landing) / rules.scale;
    return std::abs(miss.y) <= kStepHeight && glm::length(miss) <= kLandingTolerance;
  }

  size_t successes(Vec3 target, Vec3 landing) const {
    return std::count_if(entrances.begin(), entrances.end(),
                         [&](Vec3 from) { return lands_near(from, target, landing); });
  }

  // The landing itself, and then ever higher points on the way down to it.
  std::vector<Vec3> targets_for(Vec3 landing) const {
    std::vector<Vec3> targets{landing};
    for (const float rise : {32.0F, 64.0F, 128.0F, 192.0F}) {
      for (const float way_back : {0.125F, 0.25F, 0.4F}) {
        const Vec3 target =
            landing + kUp * (rise * rules.scale) + horizontal(entrances[0] - landing) * way_back;
        if (is_free(collider, target)) targets.push_back(target);
      }
    }
    return targets;
  }
};

// A throw rises above its target, so this is the target whose throw tops out at `apex`.
Vec3 target_under(Vec3 apex, Vec3 from, const Rules& rules) {
  float low = from.y;
  float high = apex.y;
  for (int halving = 0; halving < 12; ++halving) {
    const float middle = (low + high) / 2;
    const Throw arc = throw_between(from, {from.x, middle, from.z}, rules);
    const float top = arc.position_at(arc.velocity.y / arc.gravity * kTicksPerSecond).y;
    (top > apex.y ? high : low) = middle;
  }
  return {from.x, low, from.z};
}

}  // namespace

std::optional<Vec3> aim_pad(const PadFlights& flights, const Box& box, const Frame& frame,
                            Collider& collider, WorkBudget& work) {
  const PadRehearsal rehearsal{collider, arena_rules(frame.scale), entrances_of(box, collider),
                               work};
  if (rehearsal.entrances.empty()) return std::nullopt;
  if (flights.is_straight_up) {
    const Vec3 apex = collider.hull().clamped(frame.to_world(*flights.point_in_air));
    return target_under(apex, rehearsal.entrances[0], rehearsal.rules);
  }
  if (flights.point_in_air) {
    if (!frame.keeps(*flights.point_in_air)) return std::nullopt;
    return room_near(collider, frame.to_world(*flights.point_in_air));
  }
  std::optional<Vec3> best;
  size_t most_successes = 0;
  size_t tried = 0;
  for (const Vec3 point : flights.landings) {
    const auto room =
        frame.keeps(point) ? room_near(collider, frame.to_world(point)) : std::nullopt;
    const auto landing = room ? ground_under(collider, *room) : std::nullopt;
    if (!landing) continue;
    if (!best) best = landing;
    if (++tried > kMostLandingsTried || work.exceeded()) break;
    for (const Vec3 target : rehearsal.targets_for(*landing)) {
      const size_t successes = rehearsal.successes(target, *landing);
      if (successes == rehearsal.entrances.size()) return target;
      if (successes > most_successes) std::tie(best, most_successes) = std::pair(target, successes);
    }
    // A lesser landing is no better for being easier to hit.
    if (2 * most_successes > rehearsal.entrances.size()) break;
  }
  return best;
}

}  // namespace qek::importer
