#include "sim/world/sweep.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "sim/operations.hpp"
#include "sim/world/obstacle.hpp"
#include "sim/world/probe.hpp"

namespace qek {
namespace {

// In player units. A point cannot lie exactly on a slanted plane, so the box stops this short of
// one: hundreds of times the rounding error, and too little to see.
constexpr float kSkin = 1.0F / 32;
constexpr int kSlanted = -1;
constexpr float kNever = std::numeric_limits<float>::infinity();

// A plane that a move runs into.
struct Contact {
  float time = -1;       // as a fraction of the move
  bool on_edge = false;  // the move meets another plane of the same piece at the same time
  Vec3 normal = kUp;
  int axis = kSlanted;
  float gap = 0;       // from the start of the move to the plane
  float approach = 1;  // how much nearer the whole move comes
  float plane = 0;     // its coordinate, when it has an axis

  // Among contacts of one time. Faces beat edges, or the box would catch on the seams of a flat
  // wall. The rest of the order only keeps the result independent of the order in which pieces are
  // visited.
  auto rank() const { return std::tuple(on_edge, -normal.y, normal.x, normal.z, gap); }
};

// Clips a move against the planes of one convex piece.
struct Crossing {
  Contact entry;  // keeps its negative time if the move starts inside
  float exit_time = kNever;

  // False if the move never gets inside the slab.
  [[gnu::always_inline]] bool clip(const Slab& slab, float from, float to, int axis) {
    if (from >= slab.high) {
      if (to >= slab.high) return false;
      enter(from - slab.high, to - slab.high, slab.normal, axis, slab.high);
    } else if (to >= slab.high) {
      leave(from - slab.high, to - slab.high);
    }
    if (from <= slab.low) {
      if (to <= slab.low) return false;
      enter(slab.low - from, slab.low - to, Vec3(0) - slab.normal, axis, slab.low);
    } else if (to <= slab.low) {
      leave(slab.low - from, slab.low - to);
    }
    return true;
  }

  // The gaps are positive outside the plane.
  void enter(float start_gap, float end_gap, Vec3 normal, int axis, float plane) {
    const float approach = start_gap - end_gap;
    const float time = start_gap / approach;
    if (time > entry.time) {
      entry = {time, false, normal, axis, start_gap, approach, plane};
    } else if (time == entry.time) {
      entry.on_edge = true;
    }
  }

  void leave(float start_gap, float end_gap) {
    exit_time = std::min(exit_time, start_gap / (start_gap - end_gap));
  }
};

// Keeps the first contact of a move, among everything that it is tried against.
struct Move {
  Vec3 start;
  Vec3 end;
  Contact first{.time = kNever};

  bool has_contact() const { return first.time != kNever; }

  void consider(const Contact& contact) {
    const bool is_tie = contact.time == first.time;
    if (is_tie ? contact.rank() < first.rank() : contact.time < first.time) first = contact;
  }

  [[gnu::always_inline]] void try_limit(int axis, const Hull& hull) {
    const bool is_too_low = end[axis] < hull.lowest[axis];
    if (!is_too_low && end[axis] <= hull.highest[axis]) return;
    const float limit = is_too_low ? hull.lowest[axis] : hull.highest[axis];
    consider({.time = std::abs(limit - start[axis]) / std::abs(end[axis] - start[axis]),
              .normal = normal_of(face_on(axis, is_too_low)),
              .axis = axis,
              .plane = limit});
  }

  [[gnu::always_inline]] void try_obstacle(const Obstacle& obstacle) {
    Crossing crossing;
    if (!crossing.clip({kUp, obstacle.min.y, obstacle.max.y}, start.y, end.y, 1) ||
        !crossing.clip({{1, 0, 0}, obstacle.min.x, obstacle.max.x}, start.x, end.x, 0) ||
        !crossing.clip({{0, 0, 1}, obstacle.min.z, obstacle.max.z}, start.z, end.z, 2)) {
      return;
    }
    for (const Slab& slab : obstacle.slants) {
      if (crossing.entry.time > first.time) return;
      const float from = glm::dot(slab.normal, start);
      if (!crossing.clip(slab, from, glm::dot(slab.normal, end), kSlanted)) return;
    }
    if (crossing.entry.time < crossing.exit_time) consider(crossing.entry);
  }
};

// Exactly on a plane that has an axis, and a skin away from a slanted one.
Sweep stop_at(const Contact& contact, Vec3 start, Vec3 offset, float skin) {
  Sweep sweep{.end = start, .fraction = 0, .hit = true, .normal = contact.normal};
  if (contact.axis != kSlanted) {
    sweep.fraction = contact.time;
    sweep.end += offset * sweep.fraction;
    sweep.end[contact.axis] = contact.plane;
  } else if (contact.gap > skin) {
    sweep.fraction = (contact.gap - skin) / contact.approach;
    sweep.end += offset * sweep.fraction;
  } else if (contact.gap < skin / 2) {
    // An earlier move ended inside the skin, where rounding would stop a slide along the plane.
    sweep.end += contact.normal * (skin - contact.gap);
  }
  return sweep;
}

// The world as its bins list it. A Probe reads the tree instead.
struct Binned {
  Collider& collider;

  const Hull& hull() const { return collider.hull(); }
  bool is_free(Vec3 position) const { return qek::is_free(collider, position); }
  void for_each_obstacle(Vec3 from, Vec3 to, auto&& visit) const {
    qek::for_each_obstacle(collider, from, to, visit);
  }
};

template <class World>
[[gnu::noinline]] Sweep sweep_through(World world, Vec3 start, Vec3 offset) {
  Move move{start, start + offset};
  move.try_limit(0, world.hull());
  move.try_limit(1, world.hull());
  move.try_limit(2, world.hull());
  world.for_each_obstacle(move.start, move.end,
                          [&](const Obstacle& obstacle) { move.try_obstacle(obstacle); });
  QEK_NOTE("contact", move.first.time, move.first.normal);
  if (!move.has_contact()) return {.end = move.end};
  const Sweep unmoved{.end = start, .fraction = 0, .hit = true, .normal = move.first.normal};
  if (move.first.time < 0) return unmoved;  // trapped

  const float skin = kSkin * world.hull().scale;
  Sweep sweep = stop_at(move.first, start, offset, skin);
  QEK_NOTE("stop at a contact", sweep.fraction, sweep.end);
  QEK_ASSERT(sweep.fraction >= 0 && sweep.fraction <= 1);
  if (sweep.end == start || world.is_free(sweep.end)) return sweep;
  // Rounding put the stop inside a second piece, as can happen in a corner.
  sweep.fraction = std::max(0.0F, sweep.fraction - skin / glm::length(offset));
  sweep.end = start + offset * sweep.fraction;
  return world.is_free(sweep.end) ? sweep : unmoved;
}

}  // namespace

bool is_free(Collider& collider, Vec3 position) {
  if (position != collider.hull().clamped(position)) return false;
  bool free = true;
  for_each_obstacle(collider, position, position,
                    [&](const Obstacle& obstacle) { free = free && !obstacle.holds(position); });
  return free;
}

Sweep sweep_player(Collider& collider, Vec3 start, Vec3 offset) {
  QEK_OPERATION("sweep", start, offset);
  // The commonest sweep, the ground check of someone on the floor plane, can meet nothing sooner.
  if (start.y == kFloorHeight && start.y + offset.y < kFloorHeight) {
    return {.end = start, .fraction = 0, .hit = true, .normal = kUp};
  }
  return sweep_through(Binned{collider}, start, offset);
}

Sweep Probe::sweep(Vec3 start, Vec3 offset) const {
  const Sweep sweep = sweep_through(*this, start, offset);
  return work_.exceeded() ? Sweep{.end = start, .fraction = 0, .hit = true} : sweep;
}

}  // namespace qek
