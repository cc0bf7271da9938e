#include <queue>
#include <set>
#include <tuple>

#include "sim/world/probe.hpp"

// A player who is built over spreads out through the world as it was, nearest places first, until
// one of them is free in the world as it is.
namespace qek {
namespace {

constexpr float kLeastStride = 16;        // in player units
constexpr float kStridesPerDistance = 6;  // at most; further away they grow, to cross a large hall
constexpr int kNodesPerPlace = 40;        // stands for the work of queueing one

struct Place {
  Vec3 position;
  Vec3 reached_from;
  float distance_squared;

  // A position can be queued from two others. With no ties left, every library's heap agrees.
  auto rank() const {
    return std::tuple(distance_squared, -position.y, position.x, position.z, -reached_from.y,
                      reached_from.x, reached_from.z);
  }
  bool operator<(const Place& other) const { return rank() > other.rank(); }
};

float stride_at(float distance_squared, float scale) {
  float stride = kLeastStride * scale;
  while (distance_squared > stride * stride * kStridesPerDistance * kStridesPerDistance)
    stride *= 2;
  return stride;
}

std::optional<Vec3> spread_until_free(const Probe& before, const Probe& now, Vec3 origin) {
  std::priority_queue<Place> open;
  std::set<std::tuple<int, int, int>> seen;
  open.push({origin, origin, 0});
  while (!open.empty() && now.work().visit(kNodesPerPlace)) {
    const Place place = open.top();
    open.pop();
    if (now.is_free(place.position)) {
      return now.sweep(place.position, place.reached_from - place.position).end;
    }
    const float stride = stride_at(place.distance_squared, now.hull().scale);
    for (int face = 0; face < kFaceCount; ++face) {
      const Vec3 next = before.sweep(place.position, Vec3(normal_of(Face(face))) * stride).end;
      // A cell is half a stride, so that a stride that a wall cuts short still counts.
      const IVec3 cell(glm::round((next - origin) / (stride / 2)) * stride / now.hull().scale);
      if (next != place.position && seen.emplace(cell.x, cell.y, cell.z).second) {
        open.push({next, place.position, length_squared(next - origin)});
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Vec3> Probe::nearest_on_same_side(Vec3 position, const Node& before) const {
  const std::optional<Vec3> nearest = nearest_free_position(position);
  if (!nearest || *nearest == position) return nearest;
  const Probe earlier(collider_, before, work_);
  if (!earlier.sweep(position, *nearest - position).hit) return nearest;
  return spread_until_free(earlier, *this, position).value_or(*nearest);
}

}  // namespace qek
