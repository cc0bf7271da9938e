#include "server/bots/navigation/graph.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace qek::bots {
namespace {

// In order round the compass, so that each makes a corner with the next.
constexpr std::array<Column, 4> kSides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr float kDiagonalCost = 1.414F * kColumnSpacing;
constexpr float kBorderCost = 12;  // keeps routes away from walls and edges
constexpr float kHopCost = 40;
constexpr float kDropCostPerUnit = 0.3F;
constexpr float kJumpCost = 80;
constexpr float kRocketJumpCost = 200;
constexpr float kRideCostPerTick = 2;
constexpr float kLeapCostPerUnit = 1.5F;  // so that the shortest leap is rehearsed first

constexpr float kHopClearance = 2;
constexpr float kApproachHeight = 24;  // above a ledge; the way in must be open there
constexpr int kLandingStride = 3;      // columns between landings along a ledge
constexpr int kTakeoffStride = 4;
constexpr int kRunUpColumns = 2;
constexpr size_t kMaxRehearsals = 16384;

// What lies next to a spot.
enum class Border : uint8_t { level, ledge, wall };

Border border_of(Terrain& terrain, const Spot& spot, Column side, WorkBudget& work) {
  for (const Spot& next : terrain.spots(spot.column + side, work)) {
    if (next.floor > std::min(spot.floor + kStepHeight, spot.ceiling)) continue;
    if (next.ceiling < spot.floor) break;
    return next.floor < spot.floor - kStepHeight || !next.is_safe ? Border::ledge : Border::level;
  }
  return Border::wall;
}

// One column in from the ledge at `to`.
Vec3 landing_for(const Spot& from, const Spot& to) {
  const Vec3 ahead = glm::sign(horizontal(to.position() - from.position()));
  return to.position() + ahead * static_cast<float>(kColumnSpacing);
}

}  // namespace

bool Graph::update(const Map& map) {
  const bool rules_changed = map.rules != athletics_.rules();
  if (rules_changed) athletics_ = Athletics(map.rules);
  if (rules_changed || rehearsals_.size() > kMaxRehearsals) rehearsals_.clear();
  const bool has_changed = terrain_.update(map) || rules_changed;
  if (has_changed) rides_.doubt(map);
  return has_changed;
}

void Graph::list_approaches(const Spot& to, std::vector<Approach>& approaches, WorkBudget& work) {
  approaches.clear();
  std::array<Border, kSides.size()> borders{};
  for (size_t i = 0; i < kSides.size(); ++i) borders[i] = border_of(terrain_, to, kSides[i], work);

  const bool is_landing = (to.column.x + to.column.z) % kLandingStride == 0;
  for (size_t i = 0; i < kSides.size(); ++i) {
    list_steps(to, kSides[i], approaches, work);
    if (borders[i] == Border::ledge && is_landing) list_leaps(to, kSides[i], approaches, work);

    const size_t next = (i + 1) % kSides.size();
    if (borders[i] != borders[next]) continue;
    const Column corner = kSides[i] + kSides[next];
    if (borders[i] == Border::level) list_steps(to, corner, approaches, work);
    if (borders[i] == Border::ledge) list_leaps(to, corner, approaches, work);
  }

  rides_.for_each_ending_at(to, [&](const Rides::Ride& ride) {
    approaches.push_back({ride.from, Move::ride,
                          kJumpCost + static_cast<float>(ride.leap.ticks) * kRideCostPerTick});
  });

  const auto is_level = [](Border border) { return border == Border::level; };
  if (std::all_of(borders.begin(), borders.end(), is_level)) return;
  for (Approach& approach : approaches) approach.cost += kBorderCost;
}

void Graph::list_steps(const Spot& to, Column step, std::vector<Approach>& approaches,
                       WorkBudget& work) {
  const bool is_diagonal = step.x != 0 && step.z != 0;
  for (const Spot& from : terrain_.spots(to.column + step, work)) {
    if (std::max(from.floor, to.floor) > std::min(from.ceiling, to.ceiling) || !from.is_safe)
      continue;
    const float rise = to.floor - from.floor;
    if (rise < -kStepHeight &&
        meets_moving_zone(terrain_.map(), to.column.at(from.floor), to.position(), kZoneMargin))
      continue;
    if (std::abs(rise) <= kStepHeight) {
      approaches.push_back({from, Move::walk, is_diagonal ? kDiagonalCost : kColumnSpacing});
    } else if (!is_diagonal && rise < 0) {
      approaches.push_back({from, Move::walk, kColumnSpacing - rise * kDropCostPerUnit});
    } else if (!is_diagonal && rise + kHopClearance <= athletics_.jump_height()) {
      approaches.push_back({from, Move::hop, kHopCost});
    }
  }
}

// Looks out from a ledge, as far as the first wall, for level ground with room for a run-up.
void Graph::list_leaps(const Spot& to, Column outward, std::vector<Approach>& approaches,
                       WorkBudget& work) {
  float last_floor = to.floor;
  int level_columns = 0;
  for (Column column = to.column + outward;; column = column + outward) {
    const std::optional<Spot> from = terrain_.spot_under(column, to.floor + kApproachHeight, work);
    if (!from) return;
    const Vec3 offset = landing_for(*from, to) - from->position();
    const float distance = glm::length(horizontal(offset));
    if (distance > athletics_.longest_leap()) return;

    level_columns =
        from->is_safe && std::abs(from->floor - last_floor) <= kStepHeight ? level_columns + 1 : 0;
    last_floor = from->floor;
    if (level_columns % kTakeoffStride != kRunUpColumns) continue;
    if (const std::optional<Technique> technique = athletics_.technique_for(offset)) {
      const float effort = technique->fires ? kRocketJumpCost : kJumpCost;
      const float length = distance * kLeapCostPerUnit + std::max(offset.y, 0.0F);
      approaches.push_back({*from, Move::leap, effort + length});
    }
  }
}

std::optional<Leap> Graph::leap_between(const Spot& from, const Spot& to, WorkBudget& work) {
  Rehearsal& known = rehearsals_[int64_t{from.id()} << 32 | to.id()];
  const uint32_t revision = terrain_.revision_between(from.column, to.column);
  if (known.revision == revision) return known.leap;
  known = {revision, std::nullopt};
  // A search outlives edits, so the takeoff may have been built over since it was listed.
  if (is_free(terrain_.life_size(), from.position())) {
    known.leap = athletics_.rehearse(terrain_.map(), terrain_.life_size().collider, from.position(),
                                     landing_for(from, to), work);
  }
  return known.leap;
}

std::optional<Leap> Graph::ride_between(const Spot& from, const Spot& to) const {
  std::optional<Leap> leap;
  rides_.for_each_ending_at(to, [&](const Rides::Ride& ride) {
    if (ride.from.id() == from.id()) leap = ride.leap;
  });
  return leap;
}

}  // namespace qek::bots
