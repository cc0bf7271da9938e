#pragma once

#include "sim/event.hpp"
#include "sim/zones/leg.hpp"

// What starts, checkpoints and finishes do to a player's run.
namespace qek {

// A leg, and when it began and ended, as fractions of the tick.
struct TimedLeg : Leg {
  float begins = 0;
  float ends = 0;
};

// Calls `visit(zone, overlap)`, in order, for each zone that the leg overlaps.
void for_each_overlap(const Zones& zones, const Leg& leg, const Hull& hull, auto&& visit) {
  zones.for_each_near(glm::min(leg.from, leg.to) - hull.below,
                      glm::max(leg.from, leg.to) + hull.above, [&](const Zone& zone) {
                        if (const auto overlap = leg.overlap(zone.box, hull)) visit(zone, *overlap);
                      });
}

struct Timekeeper {
  const Zones& zones;
  const Hull& hull;
  Player& player;
  Events& events;

  // A leg with no such overlap need not be followed.
  static bool heeds(const Zone& zone, const Overlap& overlap) {
    if (zone.kind == ZoneKind::start) return overlap.exit != Overlap::kStays;
    return zone.kind == ZoneKind::checkpoint || zone.kind == ZoneKind::finish;
  }

  // Follows the leg up to this fraction of it.
  void follow(const TimedLeg& leg, float until) const;
  // The player has left a start at this fraction of the leg.
  void leave_start(const TimedLeg& leg, float fraction) const;

 private:
  void pass_marks(const TimedLeg& leg, float from, float until) const;
  void report(RunMark mark, uint32_t milliseconds) const;
  Moment moment_at(const TimedLeg& leg, float fraction) const;
};

}  // namespace qek
