#include "server/bots/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "sim/movement.hpp"
#include "sim/world/bins.hpp"
#include "sim/world/query.hpp"

namespace qek::bots {
namespace {

// Inside geometry, a survey feels for the next room down in steps of the editor's usual grid.
constexpr float kProbeStep = 8;
// A sweep looks at everything along its whole length, so a long fall is made of short ones.
constexpr float kFallStep = 128;
constexpr int kListedPiecesPerWork = 8;

// Among thousands of small cubes, a few samples find one far sooner than is_free does.
bool is_plainly_buried(const Node& world, Vec3 feet) {
  for (int height = kCellSize; height < kPlayerHeight - kCellSize; height += 2 * kCellSize) {
    if (leaf_at(world, IVec3(feet) + IVec3(0, height, 0)).node->type() == NodeType::solid)
      return true;
  }
  return false;
}

Sweep fall_from(Collider& collider, Vec3 position, WorkBudget& work) {
  Sweep fall{.end = position};
  while (!fall.hit) {
    work.visit();
    fall = sweep_player(collider, fall.end, -kUp * kFallStep);
  }
  return fall;
}

std::vector<Spot> survey_column(Collider& collider, Column column, WorkBudget& work) {
  std::vector<Spot> spots;
  float y = kHighestPosition.y;
  while (y >= kFloorHeight) {
    work.visit();
    const Vec3 probe = column.at(y);
    if (is_plainly_buried(collider.world(), probe) || !is_free(collider, probe)) {
      y -= kProbeStep;
      continue;
    }
    const Sweep down = fall_from(collider, probe, work);
    if (down.normal.y >= kMinGroundNormalY) {
      spots.push_back({column, down.end.y, sweep_player(collider, probe, kUp * kProbeStep).end.y});
    }
    y = std::floor((down.end.y - kPlayerHeight - kCellSize) / kProbeStep) * kProbeStep;
  }
  return spots;
}

}  // namespace

bool Terrain::update(const Node& world) {
  if (world == collider_.world()) return false;
  ++revision_;
  mark_changes(collider_.world(), world, {});
  collider_.follow(world);
  return true;
}

void Terrain::mark_changes(const Node& before, const Node& after, const Cube& cube) {
  if (before == after) return;
  if (cube.size == kTileSize) {
    tile_revisions_[cube.min.z / kTileSize][cube.min.x / kTileSize] = revision_;
    return;
  }
  for (int i = 0; i < 8; ++i) {
    mark_changes(before.is_subdivided() ? before.child(i) : before,
                 after.is_subdivided() ? after.child(i) : after, cube.child(i));
  }
}

uint32_t Terrain::revision_between(Column a, Column b) const {
  const auto tile = [](int column) {
    return std::clamp(column * kColumnSpacing / kTileSize, 0, kTilesPerSide - 1);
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
  if (!column.is_in_world()) return {};
  Survey& survey = surveys_[column.index()];
  if (survey.revision == revision_) return survey.spots;
  if (survey.revision < revision_between(column, column)) {
    if (work.exceeded()) return {};
    const size_t listed = collider_.bins().listed_pieces();
    survey.spots = survey_column(collider_, column, work);
    work.visit(static_cast<int64_t>(collider_.bins().listed_pieces() - listed) /
               kListedPiecesPerWork);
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
      if (spot.floor > position.y + kStepHeight) continue;
      if (!nearest || gap(spot) < gap(*nearest)) nearest = spot;
    }
  }
  return nearest;
}

}  // namespace qek::bots
