#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "sim/world/sweep.hpp"
#include "sim/world/work.hpp"

namespace qek::bots {

// Narrower than a player, so boxes on neighbouring columns overlap, and no wall fits between them.
inline constexpr int kColumnSpacing = 16;
inline constexpr int kColumnsPerSide = kWorldSize / kColumnSpacing;

// A vertical line of the lattice that bots plan on, or a step from one to another.
struct Column {
  int x = 0;
  int z = 0;

  Column operator+(Column step) const { return {x + step.x, z + step.z}; }
  bool is_in_world() const { return x > 0 && z > 0 && x < kColumnsPerSide && z < kColumnsPerSide; }
  int index() const { return z * kColumnsPerSide + x; }
  Vec3 at(float y) const { return {x * kColumnSpacing, y, z * kColumnSpacing}; }
};

// A place to stand, and the free space above it.
struct Spot {
  // Two spots of a column are more than a player's height apart.
  static constexpr int kMostPerColumn = kWorldSize / static_cast<int>(kPlayerHeight);
  static constexpr int kIdCount = kColumnsPerSide * kColumnsPerSide * kMostPerColumn;

  Column column;
  float floor = 0;
  float ceiling = 0;  // the highest that the feet can rise

  Vec3 position() const { return column.at(floor); }
  int id() const {
    return column.index() * kMostPerColumn + static_cast<int>(floor / kPlayerHeight);
  }
};

// Where a player can stand. A column is surveyed when it is first asked for, and again after an
// edit near it, so neither an edit nor a map load costs anything up front.
//
// A survey is charged to `work`. Once that is exceeded, a column still to be surveyed looks solid.
class Terrain {
 public:
  // Returns whether the world differs from the last one.
  bool update(const Node& world);
  const Node& world() const { return collider_.world(); }
  Collider& collider() { return collider_; }

  // From the top down.
  std::span<const Spot> spots(Column column, WorkBudget& work);
  // Where feet at height `y` would fall to; nothing if the box does not fit there.
  std::optional<Spot> spot_under(Column column, float y, WorkBudget& work);
  // The spot that best stands in for a player's position, or for the ground below it.
  std::optional<Spot> spot_near(Vec3 position, WorkBudget& work);

  // Grows whenever the world changes in or near the rectangle between two columns.
  uint32_t revision_between(Column a, Column b) const;

 private:
  static constexpr int kTileSize = 64;  // edits are tracked this coarsely
  static constexpr int kTilesPerSide = kWorldSize / kTileSize;

  struct Survey {
    uint32_t revision = 0;  // of the world when it was last known to be right
    std::vector<Spot> spots;
  };

  void mark_changes(const Node& before, const Node& after, const Cube& cube);

  Collider collider_;
  uint32_t revision_ = 1;
  std::array<std::array<uint32_t, kTilesPerSide>, kTilesPerSide> tile_revisions_{};
  std::vector<Survey> surveys_ = std::vector<Survey>(size_t{kColumnsPerSide} * kColumnsPerSide);
};

}  // namespace qek::bots
