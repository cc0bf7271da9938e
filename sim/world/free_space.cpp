#include <algorithm>
#include <queue>
#include <tuple>
#include <vector>

#include "sim/world/probe.hpp"

// The search keeps boxes of positions not yet ruled out, and always tries the nearest point of the
// nearest box. If geometry is there, that box is replaced by its parts around the geometry.
namespace qek {
namespace {

constexpr int kNodesPerTry = 60;  // stands for the work of queueing its parts
// In player units. Keeps the parts of a box from sharing a side, which would try its points twice.
constexpr float kPartGap = 1.0F / 64;

struct Candidate {
  Vec3 min;
  Vec3 max;
  Vec3 nearest;
  float distance_squared;

  // Up wins a tie. Only a surface that was found can share its point with a box, and whichever of
  // those comes first ends the search, so every library's heap gives the same result.
  auto rank() const { return std::tuple(distance_squared, -nearest.y, nearest.x, nearest.z); }
  bool operator<(const Candidate& other) const { return rank() > other.rank(); }
};

// A slope rules out only part of its bounds, and the way out of one is usually straight up.
std::optional<Vec3> surface_above(const auto& world, Vec3 position, const Obstacle& blocker) {
  const Vec3 above{position.x, blocker.max.y, position.z};
  if (!world.is_free(above)) return std::nullopt;
  const Vec3 surface = world.sweep(above, position - above).end;
  if (surface.y >= above.y) return std::nullopt;
  return surface;
}

class FreeSpaceSearch {
 public:
  FreeSpaceSearch(Vec3 target, const Hull& hull) : target_(target), gap_(kPartGap * hull.scale) {
    add(hull.lowest, hull.highest);
  }

  // It looks for a surface above the nearest point in its first `surface_tries`.
  std::optional<Vec3> run(const auto& world, int surface_tries, auto&& may_try) {
    for (int tries = 0; !candidates_.empty() && may_try(tries); ++tries) {
      const Candidate candidate = candidates_.top();
      candidates_.pop();
      const auto blocker = world.blocker_at(candidate.nearest);
      if (!blocker) return candidate.nearest;
      if (tries < surface_tries) {
        if (const auto surface = surface_above(world, candidate.nearest, *blocker)) {
          add(*surface, *surface);
        }
      }
      add_parts_around(candidate, *blocker);
    }
    return std::nullopt;
  }

 private:
  void add(Vec3 min, Vec3 max) {
    if (min.x > max.x || min.y > max.y || min.z > max.z) return;
    const Vec3 nearest = glm::clamp(target_, min, max);
    candidates_.push({min, max, nearest, length_squared(nearest - target_)});
  }

  void add_parts_around(Candidate rest, const Obstacle& blocker) {
    for (const int axis : {1, 0, 2}) {
      Vec3 max = rest.max;
      max[axis] = blocker.min[axis];
      add(rest.min, max);
      Vec3 min = rest.min;
      min[axis] = blocker.max[axis];
      add(min, rest.max);
      rest.min[axis] = std::max(rest.min[axis], blocker.min[axis] + gap_);
      rest.max[axis] = std::min(rest.max[axis], blocker.max[axis] - gap_);
    }
  }

  Vec3 target_;
  float gap_;
  std::priority_queue<Candidate> candidates_;
};

// Simulation 1 has no budget but a count of tries, each of which looks at every cube in the way.
struct UnbudgetedWorld {
  static constexpr int kMaxTries = 512;
  Collider& collider;

  bool is_free(Vec3 position) const { return qek::is_free(collider, position); }
  Sweep sweep(Vec3 start, Vec3 offset) const { return sweep_player(collider, start, offset); }

  // The largest one. The tree's order settles a tie.
  std::optional<Obstacle> blocker_at(Vec3 position) const {
    std::optional<Obstacle> largest;
    float largest_width = 0;
    const auto consider = [&](const Obstacle& obstacle) {
      const float width = obstacle.max.x - obstacle.min.x;
      if (width <= largest_width || !obstacle.holds(position)) return;
      largest = Obstacle{obstacle.min, obstacle.max, {}};
      largest_width = width;
    };
    for_each_leaf(collider.world(), cells_passed(position, position, collider.hull()),
                  [&](const Node& leaf, const Cube& cube) {
                    for_each_obstacle(collider, Piece(leaf, cube), consider);
                  });
    return largest;
  }
};

// For when that search gives up: whatever can be reached from the sky overhead.
std::optional<Vec3> drop_from_sky(Collider& collider, Vec3 position) {
  Vec3 sky = collider.hull().clamped(position);
  sky.y = collider.hull().highest.y;
  if (!is_free(collider, sky)) return std::nullopt;
  return sweep_player(collider, sky, {0, -kWorldSize, 0}).end;
}

}  // namespace

std::optional<Vec3> nearest_free_position(Collider& collider, Vec3 position) {
  if (is_free(collider, position)) return position;
  const auto nearest =
      FreeSpaceSearch(position, collider.hull()).run(UnbudgetedWorld{collider}, 1, [](int tries) {
        return tries < UnbudgetedWorld::kMaxTries;
      });
  return nearest ? nearest : drop_from_sky(collider, position);
}

std::optional<Vec3> Probe::nearest_free_position(Vec3 position) const {
  constexpr int kSurfaceTries = 8;  // the first blocker on a ramp may not be its highest cube
  if (is_free(position)) return position;
  const auto nearest =
      FreeSpaceSearch(position, hull()).run(*this, kSurfaceTries, [&](int /*tries*/) {
        return work_.visit(kNodesPerTry);
      });
  return work_.exceeded() ? std::nullopt : nearest;
}

}  // namespace qek
