#include "server/bots/solver/guides/flood.hpp"

#include <cmath>

#include "sim/aim.hpp"
#include "sim/zones/pad.hpp"

namespace qek::solver {
namespace {

constexpr std::array<Column, 8> kNeighbourSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr int kLeapDirections = 16;
constexpr float kLongestLeap = 1.5F;      // as a share of a plain leap's reach
constexpr float kTakeoffSeconds = 0.05F;  // so that a walk is preferred to a leap alongside it
constexpr float kFullLeapSeconds = 0.3F;  // and a short leap to a long one

Column column_nearest(Vec3 point) {
  return {static_cast<int>(std::floor(point.x / kColumnSpacing + 0.5F)),
          static_cast<int>(std::floor(point.z / kColumnSpacing + 0.5F))};
}

std::optional<int> span_nearest(const Airspace& airspace, Vec3 point) {
  std::optional<int> nearest;
  float least = Way::kUnknown;
  airspace.for_each_around(point, [&](int index, const Span& span) {
    const float gap = span.distance_to(point.y) + glm::distance(span.column.at(point.y), point);
    if (gap >= least) return;
    least = gap;
    nearest = index;
  });
  return nearest;
}

}  // namespace

float Prices::climb(float rise) const {
  // A player gets along meanwhile, so only a part of the time counts.
  constexpr float kShare = 0.6F;
  if (std::abs(rise) <= kStepHeight) return 0;
  if (rise < 0) return kShare * std::sqrt(-2 * rise / abilities.gravity) / 2;
  return kShare * travel(rise) + caution * std::max(rise / abilities.height - 1, 0.0F);
}

Flood::Flood(const Map& map, const Airspace& airspace, const Prices& prices, int most_places)
    : map_(map),
      airspace_(airspace),
      prices_(prices),
      most_places_(most_places),
      costs_(airspace.size()) {
  const Hull hull(map.rules.scale);
  for (const Zone& zone : map.zones) {
    if (!zone.has_box() || !zone.has_target()) continue;
    if (const auto span = span_nearest(airspace, hull.clamped(zone.target) / hull.scale)) {
      rides_.emplace(*span, &zone);
    }
  }
}

void Flood::add_goal(const Box& box, const Onward& onward, WorkBudget& work) {
  const Extent goal(box, map_.rules.scale);
  const auto enter_from = [&](int index, const Span& span) {
    if (span.top < goal.min.y || span.bottom >= goal.max.y) return;
    const float height = std::min(std::max(span.bottom, goal.min.y + kStepHeight), span.top);
    const bool stands = span.has_floor && span.bottom > goal.min.y;
    const Place place = stands ? Place::on_floor(index) : Place::in_air(index);
    const Way way{onward(span.column.at(height)), stands ? span.bottom : height};
    offer(place, way);
    if (!stands) offer_leaps(place, way, &goal);
  };
  const Column first = column_nearest(goal.min);
  const Column last = column_nearest(goal.max);
  for (int z = first.z; z <= last.z; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      if (goal.holds({x, z})) airspace_.for_each_in({x, z}, enter_from);
      work.visit();
    }
  }
}

bool Flood::spread(WorkBudget& work) {
  while (!queue_.empty() && queue_.top().first <= most_seconds_ && costs_.room() < most_places_) {
    work.visit(looked_at_ / kPlacesPerTick);
    looked_at_ %= kPlacesPerTick;
    if (work.exceeded()) return false;
    const auto [seconds, id] = queue_.top();
    queue_.pop();
    ++looked_at_;
    const Way way = costs_.way_from({id});
    if (way.seconds == seconds) settle({id}, way, work);
  }
  return true;
}

void Flood::offer(Place place, const Way& way) {
  ++looked_at_;
  if (way.seconds >= costs_.way_from(place).seconds) return;
  costs_.set(place, way);
  queue_.emplace(way.seconds, place.id);
}

void Flood::settle(Place place, const Way& way, WorkBudget& work) {
  least_seconds_ = std::min(least_seconds_, way.seconds);
  costs_.longest = way.seconds;
  const Span& span = airspace_[place.span()];
  offer_steps(place, way);
  if (!place.is_in_air()) {
    offer(Place::in_air(place.span()), {way.seconds, span.bottom, place});
    offer_leaps(place, way, nullptr);
  } else if (span.has_floor) {
    const float climb = kTakeoffSeconds + prices_.climb(way.height - span.bottom);
    offer(Place::on_floor(place.span()), {way.seconds + climb, span.bottom, place});
    return;
  }
  note_if_beginning(span, way);
  const auto [first, last] = rides_.equal_range(place.span());
  for (auto ride = first; ride != last; ++ride) {
    const Zone& zone = *ride->second;
    const Vec3 middle = Vec3(zone.box.min + zone.box.max) / 2.0F;
    const int ticks =
        zone.kind == ZoneKind::pad ? throw_between(middle, zone.target, map_.rules).ticks : 1;
    const float seconds = way.seconds + static_cast<float>(ticks) * kTickSeconds;
    add_goal(
        zone.box, [&](Vec3 /*point*/) { return seconds; }, work);
  }
  rides_.erase(first, last);
}

void Flood::offer_steps(Place place, const Way& way) {
  const Span& to = airspace_[place.span()];
  for (const Column step : kNeighbourSteps) {
    const float distance = glm::length(step.at(0));
    const float seconds = way.seconds + prices_.travel(distance);
    // Flight that is no part of one straight leap.
    const float doubt = 2 * prices_.caution * distance / prices_.abilities.reach;
    airspace_.for_each_in(to.column + step, [&](int index, const Span& from) {
      if (!from.joins(to)) return;
      if (place.is_in_air()) {
        offer(Place::in_air(index), {seconds + doubt, std::max(way.height, from.bottom), place});
      } else if (from.has_floor) {
        const float climb = prices_.climb(to.bottom - from.bottom);
        offer(Place::on_floor(index), {seconds + climb, from.bottom, place});
      }
    });
  }
}

// Only over an edge: of the floor, or else of a goal in the air.
void Flood::offer_leaps(Place place, const Way& way, const Extent* goal) {
  const Span& to = airspace_[place.span()];
  const auto goes_on = [&](Column column) {
    if (goal != nullptr) return goal->holds(column);
    bool is_level = false;
    airspace_.for_each_in(column, [&](int /*index*/, const Span& span) {
      is_level = is_level || (span.has_floor && std::abs(span.bottom - to.bottom) <= kStepHeight);
    });
    return is_level;
  };
  if (std::all_of(kNeighbourSteps.begin(), kNeighbourSteps.end(),
                  [&](Column step) { return goes_on(to.column + step); })) {
    return;
  }
  // Neighbours look between one another's directions, so that a far pillar is not missed.
  constexpr int kApart = kFullTurn / kLeapDirections;
  const int first = (to.column.x % 2 + 2 * (to.column.z % 2)) * kApart / 4;
  for (int yaw = first; yaw < kFullTurn; yaw += kApart) {
    const Vec3 outward = forward_dir(static_cast<uint16_t>(yaw)) * float{kColumnSpacing};
    if (!goes_on(to.column + column_nearest(outward))) offer_leaps_along(place, way, outward);
  }
}

// Follows a straight line away from the landing, over whatever is in the way.
void Flood::offer_leaps_along(Place place, const Way& way, Vec3 outward) {
  const Abilities& abilities = prices_.abilities;
  const Span* nearer = &airspace_[place.span()];
  Vec3 point = nearer->column.at(way.height);
  const int columns = static_cast<int>(kLongestLeap * abilities.reach) / kColumnSpacing;
  for (int count = 1; count <= columns; ++count) {
    point += outward;
    const auto distance = static_cast<float>(count * kColumnSpacing);
    // What a thrown thing can reach is bounded by a parabola.
    const float effort = distance * distance / (abilities.reach * abilities.reach);
    const float seconds = way.seconds + prices_.travel(distance) + kFullLeapSeconds * effort;
    const Span* passed = nullptr;
    airspace_.for_each_in(column_nearest(point), [&](int index, const Span& span) {
      if (!span.joins(*nearer)) return;
      const float height = std::max({way.height + abilities.height * effort, point.y, span.bottom});
      offer(Place::in_air(index), {seconds, height, place});
      if (span.has_floor) {
        const float climb = kTakeoffSeconds + prices_.climb(height - span.bottom);
        offer(Place::on_floor(index), {seconds + climb, span.bottom, place});
      }
      if (passed == nullptr || span.distance_to(point.y) < passed->distance_to(point.y)) {
        passed = &span;
      }
    });
    if (passed == nullptr || passed->top < point.y - kPlayerHeight) return;
    point.y = std::max(point.y, passed->bottom);
    nearer = passed;
  }
}

void Flood::note_if_beginning(const Span& span, const Way& way) {
  constexpr float kSpareSeconds = 4;
  if (most_seconds_ != Way::kUnknown) return;
  for (const Extent& beginning : beginnings_) {
    ++looked_at_;
    if (!beginning.holds(span.column) || way.height <= beginning.min.y ||
        way.height >= beginning.max.y) {
      continue;
    }
    most_seconds_ = way.seconds + (way.seconds - least_seconds_) + kSpareSeconds;
  }
}

}  // namespace qek::solver
