#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "server/bots/life_size.hpp"
#include "server/bots/navigation/listing_charges.hpp"

namespace qek::bots {

// Narrower than a player, so boxes on neighbouring columns overlap, and no wall fits between them.
inline constexpr int kColumnSpacing = 16;
// Room for rounding a corner, and for stopping, beside a zone that would move a bot.
inline constexpr float kZoneMargin = 20;

// A vertical line of the lattice that bots plan on, or a step from one to another.
struct Column {
  int x = 0;
  int z = 0;

  Column operator+(Column step) const { return {x + step.x, z + step.z}; }
  Vec3 at(float y) const { return {x * kColumnSpacing, y, z * kColumnSpacing}; }
};

// A place to stand, and the free space above it.
struct Spot {
  Column column;
  float floor = 0;
  float ceiling = 0;    // the highest that the feet can rise
  bool is_safe = true;  // from pads, teleports and resets

  Vec3 position() const { return column.at(floor); }
  // Two spots of a column are more than a player's height apart.
  int id() const {
    return (column.z << 9 | column.x) << 9 | static_cast<int>(floor / kPlayerHeight);
  }
};

// Where a player can stand. A column is surveyed when it is first asked for, and again after an
// edit near it, so neither an edit nor a map load costs anything up front.
//
// A survey is charged to `work`. Once that is exceeded, a column still to be surveyed looks solid.
class Terrain {
 public:
  // Returns whether the world, its zones or its scale differ from the last.
  bool update(const Map& map);
  const Map& map() const { return map_; }
  const Node& world() const { return collider_.world(); }
  LifeSizeWorld life_size() { return {collider_}; }

  // From the top down.
  std::span<const Spot> spots(Column column, WorkBudget& work);
  // Where feet at height `y` would fall to; nothing if the box does not fit there.
  std::optional<Spot> spot_under(Column column, float y, WorkBudget& work);
  // The safe spot that best stands in for a player's position, or for the ground below it.
  std::optional<Spot> spot_near(Vec3 position, WorkBudget& work);
  // The same, or else one on the same level a few columns off.
  std::optional<Spot> safe_spot_around(Vec3 position, WorkBudget& work);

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

  Map map_;
  Collider collider_;
  ListingCharges charges_;
  int columns_per_side_ = 0;
  uint32_t revision_ = 1;
  std::array<std::array<uint32_t, kTilesPerSide>, kTilesPerSide> tile_revisions_{};
  std::vector<Survey> surveys_;
};

}  // namespace qek::bots
