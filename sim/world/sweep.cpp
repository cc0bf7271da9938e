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
  Box cells;  // those that may hold something that comes before `first`

  bool has_contact() const { return first.time != kNever; }

  // Whether it is the first so far.
  bool consider(const Contact& contact) {
    const bool is_tie = contact.time == first.time;
    const bool is_first = is_tie ? contact.rank() < first.rank() : contact.time < first.time;
    if (is_first) first = contact;
    return is_first;
  }

  // What lies below the height of the first contact cannot come before it.
  void drop_cells_below_contact() {
    const bool is_on_a_top = first.axis == 1 && first.normal.y > 0 && !first.on_edge;
    const float height = start.y + std::min(end.y - start.y, 0.0F) * std::max(first.time, 0.0F);
    const float lowest = is_on_a_top ? first.plane : height - kSkin;
    cells.min.y = std::clamp(static_cast<int>(lowest), cells.min.y, cells.max.y - 1);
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

  bool stays_above(const Slab& slab) const {
    return glm::dot(slab.normal, end) >= slab.high && glm::dot(slab.normal, start) >= slab.high;
  }

  // A slope's first slant is usually its top, which most moves near it never reach.
  [[gnu::always_inline]] void try_obstacle(const Obstacle& obstacle) {
    if (!obstacle.slants.empty() && stays_above(obstacle.slants.front())) return;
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
    if (crossing.entry.time < crossing.exit_time && consider(crossing.entry)) {
      drop_cells_below_contact();
    }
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
};

void try_obstacles(const Binned& world, Move& move) {
  Collider& collider = world.collider;
  if (collider.world().is_empty()) return;  // which then never needs bins
  collider.bins().for_each_piece(move.cells, [&](const Piece& piece) {
    for_each_obstacle(collider, piece, [&](const Obstacle& met) { move.try_obstacle(met); });
  });
}

void try_obstacles(const Probe& probe, Move& move) {
  probe.for_each_obstacle(move.start, move.end,
                          [&](const Obstacle& met) { move.try_obstacle(met); });
}

template <class World>
[[gnu::noinline, gnu::flatten]] Sweep sweep_through(World world, const Vec3& start,
                                                    const Vec3& offset) {
  const Vec3 end = start + offset;
  Move move{.start = start, .end = end, .cells = cells_passed(start, end, world.hull())};
  move.try_limit(0, world.hull());
  move.try_limit(1, world.hull());
  move.try_limit(2, world.hull());
  try_obstacles(world, move);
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

// A quick test, which half of all sweeps pass: nothing is near enough to be worth trying.
bool is_in_the_open(Collider& collider, Vec3 from, Vec3 to) {
  const auto& hull = collider.hull().in_lanes;
  const Float4 low = lesser(lanes(from), lanes(to));
  const Float4 high = greater(lanes(from), lanes(to));
  if (is_any((low < hull.lowest) | (high > hull.highest))) return false;
  return collider.world().is_empty() ||
         !collider.bins().is_any_near(low - hull.below, high + hull.above);
}

// Whether the point lies exactly on the top of a solid box.
[[gnu::noinline]] bool is_on_a_box(Collider& collider, Vec3 point) {
  const Vec3 allowed = collider.hull().clamped(point);
  const IVec3 above(allowed);
  if (static_cast<float>(above.y) != point.y || allowed != point) return false;
  if (collider.world().is_empty()) return false;
  const IVec3 below = above - IVec3(0, 1, 0);
  const unsigned bin = Bins::bin_at(below);
  if (!collider.bins().is_occupied(bin)) return false;
  const std::span<const Piece> pieces = collider.bins().pieces_in(bin);
  return std::any_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
    return piece.max(1) == above.y && !piece.is_deformed() && piece.overlaps({below, below + 1});
  });
}

}  // namespace

[[gnu::noinline, gnu::flatten]] bool is_free(Collider& collider, Vec3 position) {
  if (position != collider.hull().clamped(position)) return false;
  bool free = true;
  for_each_obstacle(collider, position, position,
                    [&](const Obstacle& obstacle) { free = free && !obstacle.holds(position); });
  return free;
}

Sweep sweep_player(Collider& collider, Vec3 start, Vec3 offset) {
  QEK_OPERATION("sweep", start, offset);
  // The commonest sweep, the ground check of someone on level ground, can meet nothing sooner.
  if (start.y + offset.y < start.y && (start.y == kFloorHeight || (horizontal(offset) == Vec3(0) &&
                                                                   is_on_a_box(collider, start)))) {
    return {.end = start, .fraction = 0, .hit = true, .normal = kUp};
  }
  if (is_in_the_open(collider, start, start + offset)) return {.end = start + offset};
  return sweep_through(Binned{collider}, start, offset);
}

Sweep Probe::sweep(Vec3 start, Vec3 offset) const {
  const Sweep sweep = sweep_through(*this, start, offset);
  return work_.exceeded() ? Sweep{.end = start, .fraction = 0, .hit = true} : sweep;
}

}  // namespace qek
