#include "sim/spawn_choice.hpp"

#include <algorithm>
#include <utility>

#include "sim/world/probe.hpp"
#include "sim/zones/restart.hpp"

namespace qek {
namespace {

constexpr Vec3 kSpawnAnchor{128, 48, 128};  // in player units, like the legs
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

// The world as a search for a spawn sees it. In simulation 1 that has no budget.
struct Scout {
  Collider& collider;
  std::optional<Probe> probe;

  Sweep sweep(Vec3 start, Vec3 offset) const {
    return probe ? probe->sweep(start, offset) : sweep_player(collider, start, offset);
  }
  bool is_free(Vec3 position) const {
    return probe ? probe->is_free(position) : qek::is_free(collider, position);
  }
  std::optional<Vec3> room_near(Vec3 position) const {
    return probe ? probe->nearest_free_position(position)
                 : nearest_free_position(collider, position);
  }
};

// The free position nearest the anchor. It is measured from the player's middle, because from the
// feet a roof would seem a whole player nearer than the room under it.
Vec3 free_anchor(const Scout& scout) {
  const Hull& hull = scout.collider.hull();
  const Vec3 anchor = hull.clamped(kSpawnAnchor * hull.scale);
  if (scout.is_free(anchor)) return anchor;
  const auto found = scout.room_near(anchor - kUp * (hull.above.y / 2));
  if (!found) return anchor;
  // Back at the anchor's height, the scouts pass over low cover.
  return scout.sweep(*found, kUp * (anchor.y - found->y)).end;
}

// Sweeps the player's box away from the anchor and down, so every spot is connected to it.
std::vector<SpawnPoint> scout_spots(const Scout& scout, Random& random) {
  const Vec3 anchor = free_anchor(scout);
  const float leg_length = kScoutLegLength * scout.collider.scale();
  std::vector<SpawnPoint> spots;
  for (int spot = 0; spot < kScoutedSpots; ++spot) {
    Vec3 position = anchor;
    for (int leg = 0; leg < kScoutLegs; ++leg) {
      const Vec3 direction = forward_dir(static_cast<uint16_t>(random.below(kFullTurn)));
      position = scout.sweep(position, direction * leg_length).end;
    }
    const Sweep drop = scout.sweep(position, {0, -kWorldSize, 0});
    if (drop.normal.y >= kMinGroundNormalY) {
      spots.push_back({drop.end, aim_along(anchor - drop.end).yaw});
    }
  }
  if (spots.empty()) spots.push_back({anchor});
  return spots;
}

}  // namespace

SpawnPoint choose_spawn(State& state, PlayerId player, Collider& collider, WorkBudget& search) {
  QEK_ASSERT(collider.world() == state.map.world);
  const Map& map = state.map;
  Scout scout{collider};
  if (state.sim_version >= 2) scout.probe.emplace(collider, map.world, search);
  SpawnPoint point = map.spawns.empty()
                         ? roomy_point(state, player, scout_spots(scout, state.random))
                         : roomy_point(state, player, spawns_in_use(map));
  const Vec3 inside = collider.hull().clamped(point.position);
  point.position = scout.room_near(inside).value_or(inside);
  return point;
}

}  // namespace qek
