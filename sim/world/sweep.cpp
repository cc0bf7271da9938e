#include "sim/world/sweep.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "sim/world/obstacle.hpp"

namespace qek {
namespace {

// In units. A point cannot lie exactly on a slanted plane, so the box stops this short of one:
// hundreds of times the rounding error, and too little to see.
constexpr float kSkin = 1.0F / 32;
constexpr int kSlanted = -1;

// A plane that a move runs into.
struct Contact {
  float time = -1;       // as a fraction of the move
  bool on_edge = false;  // the move meets another plane of the same piece at the same time
  Vec3 normal = kUp;
  int axis = kSlanted;
  float gap = 0;       // from the start of the move to the plane
  float approach = 1;  // how much nearer the whole move comes
  float plane = 0;     // its coordinate, when it has an axis

  // Faces beat edges, or the box would catch on the seams of a flat wall. The rest of the order
  // only keeps the result independent of the order in which pieces are visited.
  auto rank() const { return std::tuple(time, on_edge, -normal.y, normal.x, normal.z, gap); }
};

// Clips a move against the planes of one convex piece.
class Crossing {
 public:
  Crossing(Vec3 start, Vec3 end) : start_(start), end_(end) {}

  std::optional<Contact> with(const Obstacle& obstacle) {
    for (const int axis : {1, 0, 2}) {
      const Vec3 normal = normal_of(face_on(axis, true));
      const Slab slab{normal, obstacle.min[axis], obstacle.max[axis]};
      if (!clip_slab(slab, start_[axis], end_[axis], axis)) return std::nullopt;
    }
    for (const Slab& slab : obstacle.slants) {
      if (!clip_slab(slab, glm::dot(slab.normal, start_), glm::dot(slab.normal, end_), kSlanted)) {
        return std::nullopt;
      }
    }
    if (entry_.time >= exit_time_) return std::nullopt;
    return entry_;
  }

 private:
  bool clip_slab(const Slab& slab, float from, float to, int axis) {
    return clip_plane(from - slab.high, to - slab.high, slab.normal, axis, slab.high) &&
           clip_plane(slab.low - from, slab.low - to, Vec3(0) - slab.normal, axis, slab.low);
  }

  // The gaps are positive outside the plane. False if the move never gets behind it.
  bool clip_plane(float start_gap, float end_gap, Vec3 normal, int axis, float plane) {
    if (start_gap >= 0 && end_gap >= 0) return false;
    if (start_gap < 0 && end_gap < 0) return true;
    const float approach = start_gap - end_gap;
    const float time = start_gap / approach;
    if (start_gap < 0) {
      exit_time_ = std::min(exit_time_, time);
    } else if (time > entry_.time) {
      entry_ = {time, false, normal, axis, start_gap, approach, plane};
    } else if (time == entry_.time) {
      entry_.on_edge = true;
    }
    return true;
  }

  Vec3 start_;
  Vec3 end_;
  Contact entry_;  // keeps its negative time if the move starts inside
  float exit_time_ = std::numeric_limits<float>::infinity();
};

std::optional<Contact> first_contact(const Node& world, Vec3 start, Vec3 end) {
  std::optional<Contact> first;
  const auto consider = [&](const Contact& contact) {
    if (!first || contact.rank() < first->rank()) first = contact;
  };
  for (int axis = 0; axis < 3; ++axis) {
    const float limit = std::clamp(end[axis], kLowestPosition[axis], kHighestPosition[axis]);
    if (limit == end[axis]) continue;
    consider({.time = std::abs(limit - start[axis]) / std::abs(end[axis] - start[axis]),
              .normal = normal_of(face_on(axis, end[axis] < limit)),
              .axis = axis,
              .plane = limit});
  }
  for_each_obstacle(world, start, end, [&](const Obstacle& obstacle) {
    if (const auto contact = Crossing(start, end).with(obstacle)) consider(*contact);
  });
  return first;
}

// Exactly on a plane that has an axis, and a skin away from a slanted one.
Sweep stop_at(const Contact& contact, Vec3 start, Vec3 offset) {
  Sweep sweep{.end = start, .fraction = 0, .hit = true, .normal = contact.normal};
  if (contact.axis != kSlanted) {
    sweep.fraction = contact.time;
    sweep.end += offset * sweep.fraction;
    sweep.end[contact.axis] = contact.plane;
  } else if (contact.gap > kSkin) {
    sweep.fraction = (contact.gap - kSkin) / contact.approach;
    sweep.end += offset * sweep.fraction;
  } else if (contact.gap < kSkin / 2) {
    // An earlier move ended inside the skin, where rounding would stop a slide along the plane.
    sweep.end += contact.normal * (kSkin - contact.gap);
  }
  return sweep;
}

}  // namespace

bool is_free(const Node& world, Vec3 position) {
  if (position != glm::clamp(position, kLowestPosition, kHighestPosition)) return false;
  bool free = true;
  for_each_obstacle(world, position, position,
                    [&](const Obstacle& obstacle) { free = free && !obstacle.holds(position); });
  return free;
}

Sweep sweep_player(const Node& world, Vec3 start, Vec3 offset) {
  const Vec3 end = start + offset;
  const std::optional<Contact> contact = first_contact(world, start, end);
  if (!contact) return {.end = end};
  const Sweep unmoved{.end = start, .fraction = 0, .hit = true, .normal = contact->normal};
  if (contact->time < 0) return unmoved;  // trapped

  Sweep sweep = stop_at(*contact, start, offset);
  if (sweep.end == start || is_free(world, sweep.end)) return sweep;
  // Rounding put the stop inside a second piece, as can happen in a corner.
  sweep.fraction = std::max(0.0F, sweep.fraction - kSkin / glm::length(offset));
  sweep.end = start + offset * sweep.fraction;
  return is_free(world, sweep.end) ? sweep : unmoved;
}

}  // namespace qek
