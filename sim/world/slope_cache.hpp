#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/world/obstacle.hpp"

namespace qek {

// The obstacles of deformed pieces. Working them out costs ten times as much as using them, and a
// player meets the same few for many ticks. So each of a fixed number of slots keeps its latest.
class SlopeCache {
 public:
  // Two faces, the diagonal, and six edges crossed with the box's x and z axes.
  using Slants = std::array<Slab, 15>;

  explicit SlopeCache(const Hull& hull) : hull_(hull) { slots_.reserve(kSlots); }
  SlopeCache(const SlopeCache&) = delete;
  SlopeCache& operator=(const SlopeCache&) = delete;

  // Valid until the next call.
  std::span<const Obstacle> obstacles_of(const Piece& piece);

 private:
  static constexpr int kSlotBits = 10;
  static constexpr size_t kSlots = 1 << kSlotBits;

  struct Slot {
    Piece piece;
    size_t count = 0;
    std::array<Obstacle, 2> obstacles;  // these point into `slants`
    std::array<Slants, 2> slants;

    void work_out(const Piece& slope, const Hull& hull);
  };

  Hull hull_;
  // In the order of their first use, so that a map with few slopes touches little memory.
  std::vector<Slot> slots_;
  std::array<Slot*, kSlots> slot_by_hash_{};
};

}  // namespace qek
