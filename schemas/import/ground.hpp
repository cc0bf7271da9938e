#pragma once

#include <functional>
#include <optional>
#include <unordered_set>
#include <vector>

#include "sim/world/life_size.hpp"

// Where players can stand, by asking the simulation. Positions are in the world's units.
namespace qek::importer {

using SpotTest = std::function<bool(Vec3 feet)>;

// A free position at or near `feet`, and rather above it than to one side.
std::optional<Vec3> room_near(Collider& collider, Vec3 feet);

// The ground that someone at this free position falls to. Nothing if it is too steep.
std::optional<Vec3> ground_under(Collider& collider, Vec3 feet);

// The nearest allowed ground that someone put at `feet`, or a few strides from there, comes down
// on.
std::optional<Vec3> footing_near(Collider& collider, Vec3 feet, const SpotTest& is_allowed);

// The spots that can be reached on foot, a stride apart. Each is found once.
class Ground {
 public:
  static constexpr float kStride = 16;    // in player units
  static constexpr float kJumpRise = 58;  // the highest ledge that a jump reaches
  static constexpr size_t kMostSpots = 200'000;

  Ground(Collider& collider, SpotTest is_allowed)
      : collider_(collider), is_allowed_(std::move(is_allowed)) {}

  // Adds what can be reached from this spot with no drop of more than `deepest` player units.
  void walk_from(Vec3 spot, float deepest);

  // Whether a spot that has been found stands in for this one.
  bool has(Vec3 spot) const { return keys_.contains(key_of(spot)); }
  const std::vector<Vec3>& spots() const { return spots_; }

 private:
  uint32_t key_of(Vec3 spot) const;
  void add(Vec3 spot);
  std::optional<Vec3> stride(Vec3 from, Vec3 offset) const;

  Collider& collider_;
  SpotTest is_allowed_;
  std::unordered_set<uint32_t> keys_;
  std::vector<Vec3> spots_;
};

}  // namespace qek::importer
