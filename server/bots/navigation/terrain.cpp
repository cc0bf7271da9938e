#include "server/bots/navigation/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "sim/movement.hpp"
#include "sim/world/query.hpp"

namespace qek::bots {
namespace {

// Inside geometry, a survey feels for the next room down in steps of the editor's usual grid.
constexpr float kProbeStep = 8;
// A sweep looks at everything along its whole length, so a long fall is made of short ones.
constexpr float kFallStep = 128;

// Among thousands of small cubes, a few samples find one far sooner than is_free does.
bool is_plainly_buried(const Collider& collider, Vec3 feet) {
  const IVec3 cell(feet * collider.scale());
  const auto top = static_cast<int>(collider.hull().above.y) - kCellSize;
  for (int height = kCellSize; height < top; height += 2 * kCellSize) {
    if (leaf_at(collider.world(), cell + IVec3(0, height, 0)).node->type() == NodeType::solid)
      return true;
  }
  return false;
}

Sweep fall_from(LifeSizeWorld world, Vec3 position, ListingCharges& charges, WorkBudget& work) {
  Sweep fall{.end = position};
  while (!fall.hit) {
    work.visit();
    const Vec3 feet = fall.end * world.scale();
    charges.charge(world.collider, feet, feet.y - kFallStep, work);
    fall = sweep_player(world, fall.end, -kUp * (kFallStep / world.scale()));
  }
  return fall;
}

std::vector<Spot> survey_column(LifeSizeWorld world, const Map& map, Column column,
                                ListingCharges& charges, WorkBudget& work) {
  std::vector<Spot> spots;
  float y = world.size() - kPlayerHeight;
  while (y >= kFloorHeight / world.scale()) {
    work.visit();
    const Vec3 probe = column.at(y);
    const bool is_buried = is_plainly_buried(world.collider, probe);
    if (!is_buried) charges.charge(world.collider, probe * world.scale(), y * world.scale(), work);
    if (is_buried || !is_free(world, probe)) {
      y -= kProbeStep;
      continue;
    }
    const Sweep down = fall_from(world, probe, charges, work);
    if (down.normal.y >= kMinGroundNormalY) {
      spots.push_back({column, down.end.y, sweep_player(world, probe, kUp * kProbeStep).end.y,
                       !meets_moving_zone(map, down.end, down.end, kZoneMargin)});
    }
    y = std::floor((down.end.y - kPlayerHeight - kCellSize) / kProbeStep) * kProbeStep;
  }
  return spots;
}

}  // namespace

bool Terrain::update(const Map& map) {
  const bool is_all_new =
      surveys_.empty() || map.zones != map_.zones || map.rules.scale != map_.rules.scale;
  map_ = map;
  if (map.world == collider_.world() && !is_all_new) return false;
  ++revision_;
  mark_changes(collider_.world(), map.world, {});
  collider_.follow(map.world, map.rules.scale);
  if (is_all_new) {
    for (auto& row : tile_revisions_) row.fill(revision_);
    columns_per_side_ = static_cast<int>(life_size().size()) / kColumnSpacing;
    surveys_.resize(static_cast<size_t>(columns_per_side_) * columns_per_side_);
  }
  return true;
}

void Terrain::mark_changes(const Node& before, const Node& after, const Cube& cube) {
  if (before == after) return;
  if (cube.size == kTileSize) {
    tile_revisions_[cube.min.z / kTileSize][cube.min.x / kTileSize] = revision_;
    charges_.forget(cube.box());
    return;
  }
  for (int i = 0; i < 8; ++i) {
    mark_changes(before.is_subdivided() ? before.child(i) : before,
                 after.is_subdivided() ? after.child(i) : after, cube.child(i));
  }
}

uint32_t Terrain::revision_between(Column a, Column b) const {
  const auto tile = [&](int column) {
    return std::clamp(column * kTilesPerSide / columns_per_side_, 0, kTilesPerSide - 1);
  };
  uint32_t latest = 1;
  for (int z = tile(std::min(a.z, b.z) - 1); z <= tile(std::max(a.z, b.z) + 1); ++z) {
    for (int x = tile(std::min(a.x, b.x) - 1); x <= tile(std::max(a.x, b.x) + 1); ++x) {
      latest = std::max(latest, tile_revisions_[z][x]);
    }
  }
  return latest;
}

std::span<const Spot> Terrain::spots(Column column, WorkBudget& work) {
  if (std::min(column.x, column.z) <= 0 || std::max(column.x, column.z) >= columns_per_side_)
    return {};
  Survey& survey = surveys_[column.z * columns_per_side_ + column.x];
  if (survey.revision == revision_) return survey.spots;
  if (survey.revision < revision_between(column, column)) {
    if (work.exceeded()) return {};
    survey.spots = survey_column(life_size(), map_, column, charges_, work);
  }
  survey.revision = revision_;
  return survey.spots;
}

std::optional<Spot> Terrain::spot_under(Column column, float y, WorkBudget& work) {
  for (const Spot& spot : spots(column, work)) {
    if (spot.floor <= y && y <= spot.ceiling) return spot;
  }
  return std::nullopt;
}

std::optional<Spot> Terrain::spot_near(Vec3 position, WorkBudget& work) {
  const Column corner{static_cast<int>(position.x) / kColumnSpacing,
                      static_cast<int>(position.z) / kColumnSpacing};
  const auto gap = [&](const Spot& spot) { return length_squared(spot.position() - position); };
  std::optional<Spot> nearest;
  for (const Column step : {Column{0, 0}, Column{1, 0}, Column{0, 1}, Column{1, 1}}) {
    for (const Spot& spot : spots(corner + step, work)) {
      if (spot.floor > position.y + kStepHeight || !spot.is_safe) continue;
      if (!nearest || gap(spot) < gap(*nearest)) nearest = spot;
    }
  }
  return nearest;
}

std::optional<Spot> Terrain::safe_spot_around(Vec3 position, WorkBudget& work) {
  constexpr float kReach = 4 * kColumnSpacing;
  if (const std::optional<Spot> spot = spot_near(position, work); spot || map_.zones.empty())
    return spot;
  for (const Vec3 side : {Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0), Vec3(0, 0, -1)}) {
    const std::optional<Spot> spot = spot_near(position + side * kReach, work);
    if (spot && spot->floor >= position.y - kStepHeight) return spot;
  }
  return std::nullopt;
}

}  // namespace qek::bots
