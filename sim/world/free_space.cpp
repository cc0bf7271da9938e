#include <algorithm>
#include <queue>
#include <tuple>
#include <vector>

#include "sim/world/obstacle.hpp"
#include "sim/world/sweep.hpp"

// The search keeps boxes of positions not yet ruled out, and always tries the nearest point of the
// nearest box. If geometry is there, that box is replaced by its parts around the geometry.
namespace qek {
namespace {

constexpr int kMaxTries = 512;  // keeps a search within a tick, even deep inside a sponge
// In units. Keeps the parts of a box from sharing a side, which would try its points twice.
constexpr float kPartGap = 1.0F / 64;

struct Candidate {
  Vec3 min;
  Vec3 max;
  Vec3 nearest;
  float distance_squared;

  // Boxes never overlap, so this order is total and every library's heap agrees. Up wins a tie.
  auto rank() const { return std::tuple(distance_squared, -nearest.y, nearest.x, nearest.z); }
  bool operator<(const Candidate& other) const { return rank() > other.rank(); }
};

// The positions that the largest piece overlapping the player rules out, or some of them.
std::optional<Obstacle> largest_blocker(Collider& collider, Vec3 position) {
  std::optional<Obstacle> largest;
  float largest_width = 0;
  const auto consider = [&](const Obstacle& obstacle) {
    const float width = obstacle.max.x - obstacle.min.x;
    if (width <= largest_width || !obstacle.holds(position)) return;
    largest = Obstacle{obstacle.min, obstacle.max, {}};
    largest_width = width;
  };
  // By the tree, whose order settles a tie.
  for_each_leaf(collider.world(), cells_passed(position, position),
                [&](const Node& leaf, const Cube& cube) {
                  for_each_obstacle(collider, Piece(leaf, cube), consider);
                });
  return largest;
}

// A slope rules out only part of its bounds, and the way out of one is usually straight up.
std::optional<Vec3> surface_above(Collider& collider, Vec3 position, const Obstacle& blocker) {
  const Vec3 above{position.x, blocker.max.y, position.z};
  if (!is_free(collider, above)) return std::nullopt;
  const Vec3 surface = sweep_player(collider, above, position - above).end;
  if (surface.y >= above.y) return std::nullopt;
  return surface;
}

class FreeSpaceSearch {
 public:
  explicit FreeSpaceSearch(Vec3 target) : target_(target) {
    add(kLowestPosition, kHighestPosition);
  }

  std::optional<Vec3> run(Collider& collider) {
    for (int tries = 0; tries < kMaxTries && !candidates_.empty(); ++tries) {
      const Candidate candidate = candidates_.top();
      candidates_.pop();
      const auto blocker = largest_blocker(collider, candidate.nearest);
      if (!blocker) return candidate.nearest;
      if (tries == 0) {
        if (const auto surface = surface_above(collider, candidate.nearest, *blocker)) {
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
      rest.min[axis] = std::max(rest.min[axis], blocker.min[axis] + kPartGap);
      rest.max[axis] = std::min(rest.max[axis], blocker.max[axis] - kPartGap);
    }
  }

  Vec3 target_;
  std::priority_queue<Candidate> candidates_;
};

// For when the search gives up: whatever can be reached from the sky overhead.
std::optional<Vec3> drop_from_sky(Collider& collider, Vec3 position) {
  Vec3 sky = glm::clamp(position, kLowestPosition, kHighestPosition);
  sky.y = kHighestPosition.y;
  if (!is_free(collider, sky)) return std::nullopt;
  return sweep_player(collider, sky, {0, -kWorldSize, 0}).end;
}

}  // namespace

std::optional<Vec3> nearest_free_position(Collider& collider, Vec3 position) {
  if (is_free(collider, position)) return position;
  const auto nearest = FreeSpaceSearch(position).run(collider);
  return nearest ? nearest : drop_from_sky(collider, position);
}

}  // namespace qek
