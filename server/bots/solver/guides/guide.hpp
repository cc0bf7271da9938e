#pragma once

#include <optional>

#include "server/bots/solver/move.hpp"

namespace qek::solver {

// Tells a search which way to try. It may be wrong: only the simulation says what is possible.
class Guide {
 public:
  virtual ~Guide() = default;

  // A guess at the time still needed.
  virtual float seconds_left(const Pose& pose) const = 0;
  // The point about this far along the way.
  virtual Vec3 point_ahead(const Pose& pose, float distance) const = 0;
  // A move that has worked from near there.
  virtual std::optional<Move> example(const Pose& /*pose*/) const { return std::nullopt; }
};

}  // namespace qek::solver
