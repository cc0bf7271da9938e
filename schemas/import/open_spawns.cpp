#include "schemas/import/open_spawns.hpp"

#include <algorithm>

#include "schemas/import/frame.hpp"
#include "sim/movement.hpp"
#include "sim/state.hpp"

namespace qek::importer {
namespace {

constexpr size_t kMostOpenSpawns = 12;
// In player units.
constexpr float kElbowRoom = 24;
constexpr float kLeastSpawnGap = 96;

// Walks from every floor of a thousand columns, and keeps the walk that found the most.
std::vector<Vec3> widest_ground(Collider& collider, const Box& area, const SpotTest& is_allowed) {
  constexpr int kColumnsPerSide = 32;
  Ground ground(collider, [&](Vec3 spot) { return holds(area, spot) && is_allowed(spot); });
  const Hull& hull = collider.hull();
  const Vec3 spacing = Vec3(area.size()) / float{kColumnsPerSide};
  std::vector<Vec3> widest;
  for (int column = 0; column < kColumnsPerSide * kColumnsPerSide; ++column) {
    const IVec3 place(column % kColumnsPerSide, kColumnsPerSide, column / kColumnsPerSide);
    Vec3 probe = hull.clamped(glm::round(Vec3(area.min) + spacing * (Vec3(place) + 0.5F)));
    for (; probe.y >= hull.lowest.y; probe.y -= hull.above.y / 2) {
      const auto spot = is_free(collider, probe) ? ground_under(collider, probe) : std::nullopt;
      if (!spot) continue;
      probe.y = spot->y;
      const auto known = static_cast<ptrdiff_t>(ground.spots().size());
      ground.walk_from(*spot, Ground::kJumpRise);
      if (ground.spots().size() - known <= widest.size()) continue;
      widest.assign(ground.spots().begin() + known, ground.spots().end());
    }
  }
  return widest;
}

// Whether a step to any side meets neither a wall nor an edge.
bool has_elbow_room(Collider& collider, Vec3 spot) {
  const float step = kStepHeight * collider.scale();
  const Vec3 raised = sweep_player(collider, spot, kUp * (step / 2)).end;
  for (int yaw = 0; yaw < kFullTurn; yaw += kQuarterTurn) {
    const Vec3 offset = forward_dir(static_cast<uint16_t>(yaw)) * (kElbowRoom * collider.scale());
    const Sweep aside = sweep_player(collider, raised, offset);
    if (aside.hit || !cast_ray(collider, {aside.end, -kUp, 2 * step})) return false;
  }
  return true;
}

// Keeps only the spots that pass, unless too few do.
void prefer(std::vector<Vec3>& spots, const SpotTest& test) {
  std::vector<Vec3> passed;
  std::copy_if(spots.begin(), spots.end(), std::back_inserter(passed), test);
  if (passed.size() >= kMostOpenSpawns) spots = std::move(passed);
}

// Each is the farthest from those before it.
std::vector<Vec3> far_apart(const std::vector<Vec3>& spots, float least_gap) {
  std::vector<Vec3> chosen;
  std::vector<float> gaps(spots.size(), 2 * kWorldSize);
  while (chosen.size() < kMostOpenSpawns) {
    const auto widest = std::max_element(gaps.begin(), gaps.end());
    if (widest == gaps.end() || *widest < least_gap) break;
    chosen.push_back(spots[widest - gaps.begin()]);
    for (size_t i = 0; i < spots.size(); ++i) {
      gaps[i] = std::min(gaps[i], glm::distance(spots[i], chosen.back()));
    }
  }
  return chosen;
}

// A view towards the middle of `area` counts for more, so nobody starts with their back to the map.
uint16_t yaw_of_longest_view(Collider& collider, Vec3 spot, const Box& area) {
  const Vec3 eye = spot + kUp * (kEyeHeight * collider.scale());
  const Vec3 inward = direction_or(horizontal(Vec3(area.min + area.max) / 2.0F - spot), Vec3(0));
  const auto farthest = static_cast<float>(std::max(area.size().x, area.size().z)) / 2;
  std::pair<float, uint16_t> best{-1, 0};
  for (int turn = 0; turn < kFullTurn; turn += kFullTurn / 16) {
    const auto yaw = static_cast<uint16_t>(turn);
    const auto hit = cast_ray(collider, {eye, forward_dir(yaw), farthest});
    const float view = (hit ? hit->distance : farthest) * (1 + glm::dot(forward_dir(yaw), inward));
    if (view > best.first) best = {view, yaw};
  }
  return best.second;
}

}  // namespace

std::vector<SpawnPoint> spawns_on_open_ground(Collider& collider, const Box& area,
                                              const SpotTest& is_allowed) {
  constexpr size_t kMostCandidates = 4096;
  const std::vector<Vec3> ground = widest_ground(collider, area, is_allowed);
  std::vector<Vec3> spots;
  for (size_t i = 0; i < ground.size(); i += 1 + ground.size() / kMostCandidates) {
    spots.push_back(ground[i]);
  }
  prefer(spots, [&](Vec3 spot) { return has_elbow_room(collider, spot); });
  prefer(spots, [&](Vec3 spot) {
    return !cast_at_geometry(collider, {spot + kUp * collider.hull().above.y, kUp});
  });
  if (spots.empty()) return {};
  // Not on the furniture.
  std::vector<float> heights;
  for (const Vec3 spot : spots) heights.push_back(spot.y);
  std::sort(heights.begin(), heights.end());
  const float highest = heights[heights.size() / 2] + kStepHeight / 2 * collider.scale();
  prefer(spots, [&](Vec3 spot) { return spot.y <= highest; });
  std::vector<SpawnPoint> spawns;
  for (const Vec3 spot : far_apart(spots, kLeastSpawnGap * collider.scale())) {
    spawns.push_back({spot, yaw_of_longest_view(collider, spot, area)});
  }
  return spawns;
}

}  // namespace qek::importer
