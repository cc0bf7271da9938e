#include "sim/spawn_choice.hpp"

#include <algorithm>
#include <utility>

#include "sim/world/sweep.hpp"

namespace qek {
namespace {

constexpr Vec3 kSpawnAnchor{128, 48, 128};
constexpr int kScoutedSpots = 8;
constexpr int kScoutLegs = 2;  // the second leg gets round a corner
constexpr float kScoutLegLength = 96;
static_assert(kSpawnAnchor.y >= kFloorHeight);

float room_squared(const State& state, PlayerId player, Vec3 position) {
  float nearest = length_squared(Vec3(kWorldSize));
  for (const Player& other : state.players) {
    if (other.id == player || !other.is_in_play()) continue;
    nearest = std::min(nearest, length_squared(other.body.position - position));
  }
  return nearest;
}

// At random among the roomier half, so that spawns are safe and still cannot be predicted.
SpawnPoint roomy_point(State& state, PlayerId player, const std::vector<SpawnPoint>& points) {
  QEK_ASSERT(!points.empty());
  // Starting anywhere spreads ties, as when the player is alone, over every point.
  const size_t first = state.random.below(static_cast<uint32_t>(points.size()));
  std::vector<std::pair<float, size_t>> ranked;
  ranked.reserve(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    ranked.emplace_back(-room_squared(state, player, points[(first + i) % points.size()].position),
                        i);
  }
  std::sort(ranked.begin(), ranked.end());
  const uint32_t rank = state.random.below(static_cast<uint32_t>(points.size() + 1) / 2);
  return points[(first + ranked[rank].second) % points.size()];
}

// The free position nearest the anchor. It is measured from the player's middle, because from the
// feet a roof would seem a whole player nearer than the room under it.
Vec3 free_anchor(Collider& collider) {
  if (is_free(collider, kSpawnAnchor)) return kSpawnAnchor;
  const auto found = nearest_free_position(collider, kSpawnAnchor - kUp * (kPlayerHeight / 2));
  if (!found) return kSpawnAnchor;
  // Back at the anchor's height, the scouts pass over low cover.
  return sweep_player(collider, *found, kUp * (kSpawnAnchor.y - found->y)).end;
}

// Sweeps the player's box away from the anchor and down, so every spot is connected to it.
std::vector<SpawnPoint> scout_spots(Collider& collider, Random& random) {
  const Vec3 anchor = free_anchor(collider);
  std::vector<SpawnPoint> spots;
  for (int spot = 0; spot < kScoutedSpots; ++spot) {
    Vec3 position = anchor;
    for (int leg = 0; leg < kScoutLegs; ++leg) {
      const Vec3 direction = forward_dir(static_cast<uint16_t>(random.below(kFullTurn)));
      position = sweep_player(collider, position, direction * kScoutLegLength).end;
    }
    const Sweep drop = sweep_player(collider, position, {0, -kWorldSize, 0});
    if (drop.normal.y >= kMinGroundNormalY) {
      spots.push_back({drop.end, aim_along(anchor - drop.end).yaw});
    }
  }
  if (spots.empty()) spots.push_back({anchor});
  return spots;
}

}  // namespace

SpawnPoint choose_spawn(State& state, PlayerId player, Collider& collider) {
  QEK_ASSERT(collider.world() == state.map.world);
  const Map& map = state.map;
  SpawnPoint point = map.spawns.empty()
                         ? roomy_point(state, player, scout_spots(collider, state.random))
                         : roomy_point(state, player, map.spawns);
  const Vec3 inside = glm::clamp(point.position, kLowestPosition, kHighestPosition);
  point.position = nearest_free_position(collider, inside).value_or(inside);
  return point;
}

}  // namespace qek
