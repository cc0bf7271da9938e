#pragma once

#include <optional>

#include "sim/world/hull.hpp"

namespace qek {

// When the player's box overlaps a zone, as fractions of a leg.
struct Overlap {
  static constexpr float kStays = 2;
  float enter = 0;
  float exit = kStays;
  bool was_inside = false;  // before the leg began

  bool holds_at(float fraction) const { return enter <= fraction && fraction < exit; }
};

// A straight part of a player's move. Its ends may be the same.
struct Leg {
  Vec3 from{0};
  Vec3 to{0};

  // Touching is not overlapping.
  std::optional<Overlap> overlap(const Box& box, const Hull& hull) const;
};

// Whether the box of a player at `position` overlaps `box`.
bool overlaps(Vec3 position, const Box& box, const Hull& hull);

}  // namespace qek
