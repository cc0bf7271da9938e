#include "sim/zones/course.hpp"

#include <algorithm>
#include <functional>

#include "sim/burial.hpp"
#include "sim/operations.hpp"
#include "sim/zones/pad.hpp"
#include "sim/zones/timing.hpp"

namespace qek {
namespace {

constexpr size_t kMaxHops = 8;  // through teleports and resets, in one command
constexpr std::array kMedalTimes{&Rules::gold_time, &Rules::silver_time, &Rules::bronze_time};

// One command's way through the zones. A zone acts on whoever enters it, or is put down in it.
class Passage {
 public:
  Passage(const Map& map, Player& player, Events& events, Collider& collider)
      : map_(map), player_(player), events_(events), collider_(collider) {}

  void follow(std::span<const Path::Corner> corners) {
    bool is_arrival = std::exchange(player_.has_just_arrived, false);
    const auto time_of = [](const Path::Corner& at) { return 1 - at.seconds_left / kTickSeconds; };
    for (size_t i = 1; i < corners.size(); ++i) {
      const TimedLeg leg{{corners[i - 1].position, corners[i].position},
                         time_of(corners[i - 1]),
                         time_of(corners[i])};
      QEK_NOTE("leg", leg.from, leg.to, leg.begins, leg.ends);
      if (const std::optional<Entry> entry = travel(leg, std::exchange(is_arrival, false))) {
        hop_onward(leg, *entry);
        break;
      }
    }
    if (pad_ != nullptr && !player_.is_buried) launch();
  }

 private:
  // Into a teleport or a reset.
  struct Entry {
    const Zone* zone;
    float fraction;
  };

  const Hull& hull() const { return collider_.hull(); }
  Timekeeper timekeeper() const { return {map_.zones, hull(), player_, events_}; }

  // Goes along the leg as far as its first teleport or reset.
  std::optional<Entry> travel(const TimedLeg& leg, bool is_arrival) {
    std::optional<Entry> first;
    bool is_timed = false;
    for_each_overlap(map_.zones, leg, hull(), [&](const Zone& zone, const Overlap& overlap) {
      is_timed = is_timed || Timekeeper::heeds(zone, overlap);
      const bool enters = is_arrival || !overlap.was_inside;
      if (zone.kind == ZoneKind::pad && (enters || player_.body.on_ground)) pad_ = &zone;
      // Being put down in a reset, as by a checkpoint that is sunk in it, is no way across it.
      if (zone.kind == ZoneKind::reset && !enters) player_.run.is_clean = false;
      const bool moves = zone.kind == ZoneKind::teleport || zone.kind == ZoneKind::reset;
      if (moves && enters && (!first || overlap.enter < first->fraction) && !leads_back(zone)) {
        first = {&zone, overlap.enter};
      }
    });
    if (is_timed) timekeeper().follow(leg, first ? first->fraction : 1);
    return first;
  }

  // So two teleports that lead into each other work both ways, and a ring of them ends.
  bool leads_back(const Zone& zone) const {
    return std::any_of(taken_.begin(), taken_.begin() + hops_, [&](const Zone* taken) {
      return taken == &zone || overlaps(destination_of(zone).position, taken->box, hull());
    });
  }

  SpawnPoint destination_of(const Zone& zone) const {
    if (zone.kind == ZoneKind::teleport) return {zone.target, zone.yaw};
    const Run& run = player_.run;
    const size_t passed = std::min(run.splits.size(), map_.zones.checkpoints().size());
    if (passed == 0) return run.spawn;
    return {foot_of(map_.zones.checkpoints()[passed - 1]), run.checkpoint_yaw};
  }

  void hop_onward(TimedLeg leg, Entry entry) {
    Teleported event{player_.id, {}, false, TeleportCause::teleport};
    for (std::optional<Entry> next = entry; next && hops_ < kMaxHops;) {
      const bool was_in_start = is_in_start(leg, next->fraction);
      hop(*next->zone, event);
      const float now = leg.begins + (leg.ends - leg.begins) * next->fraction;
      leg = {{player_.body.position, player_.body.position}, now, now};
      if (was_in_start && next->zone->kind == ZoneKind::teleport && !is_in_start(leg, 0)) {
        timekeeper().leave_start(leg, 0);
      }
      next = player_.is_buried ? std::nullopt : travel(leg, true);
    }
    player_.has_just_arrived = false;
    event.to.position = player_.body.position;
    events_.emplace_back(event);
  }

  bool is_in_start(const Leg& leg, float fraction) const {
    bool is_inside = false;
    for_each_overlap(map_.zones, leg, hull(), [&](const Zone& zone, const Overlap& overlap) {
      is_inside = is_inside || (zone.kind == ZoneKind::start && overlap.holds_at(fraction));
    });
    return is_inside;
  }

  // A teleport keeps the player's speed, and a reset takes it.
  void hop(const Zone& zone, Teleported& event) {
    taken_[hops_++] = &zone;
    pad_ = nullptr;
    const bool is_reset = zone.kind == ZoneKind::reset;
    const SpawnPoint to = destination_of(zone);
    Vec3 velocity = is_reset ? Vec3(0) : player_.body.velocity;
    if (is_reset || zone.turns) {
      velocity = forward_dir(to.yaw) * glm::length(horizontal(velocity)) + kUp * velocity.y;
      player_.aim.yaw = event.to.yaw = to.yaw;
      event.turns = true;
    }
    if (is_reset) {
      event.cause = TeleportCause::reset;
      Run& run = player_.run;
      run.is_sent_back = run.phase == RunPhase::running && run.splits.empty();
    }
    place_player(collider_, player_, to.position, search_);
    Body& body = player_.body;
    body.on_ground = body.on_ground && velocity.y == 0;
    if (!player_.is_buried) body.velocity = within_max_speed(velocity, map_.rules);
    QEK_NOTE("teleport", body);
  }

  void launch() {
    Body& body = player_.body;
    body = {body.position, throw_between(body.position, pad_->target, map_.rules).velocity};
    QEK_NOTE("pad", body.velocity);
    events_.emplace_back(Launched{player_.id});
  }

  const Map& map_;
  Player& player_;
  Events& events_;
  Collider& collider_;
  WorkBudget search_{kSearchNodesPerCommand};
  const Zone* pad_ = nullptr;  // the last that was met
  std::array<const Zone*, kMaxHops> taken_{};
  size_t hops_ = 0;
};

}  // namespace

Vec3 foot_of(const Box& box) {
  const Vec3 middle = Vec3(box.min + box.max) / 2.0F;
  return {middle.x, box.min.y, middle.z};
}

void pass_zones(const Map& map, Player& player, const Path& path, Events& events,
                Collider& collider) {
  QEK_OPERATION("zones", player.body.position);
  Passage(map, player, events, collider).follow(path.corners());
}

void notice_new_zones(Player& player, std::span<const Zone> added, const Hull& hull) {
  for (const Zone& zone : added) {
    if (zone.has_box() && overlaps(player.body.position, zone.box, hull)) {
      player.has_just_arrived = true;
    }
  }
}

bool affects_runs(const MapChange& change, const Zones& zones_before) {
  const auto have_a_box = [](std::span<const Zone> zones) {
    return std::any_of(zones.begin(), zones.end(), std::mem_fn(&Zone::has_box));
  };
  if (const auto* splice = std::get_if<SpliceZones>(&change)) {
    return have_a_box(splice->added) ||
           have_a_box(std::span(zones_before.list()).subspan(splice->index, splice->removed));
  }
  if (const auto* set = std::get_if<SetRule>(&change)) {
    return std::count(kMedalTimes.begin(), kMedalTimes.end(), kRules[set->rule].member) == 0;
  }
  return !std::holds_alternative<SetBots>(change) && !std::holds_alternative<SetTitle>(change);
}

Map only_what_affects_runs(Map map) {
  map.title.clear();
  map.bots = map.bot_skill = 0;
  for (const auto time : kMedalTimes) map.rules.*time = 0;
  std::vector<Zone> zones = map.zones.list();
  std::erase_if(zones, std::not_fn(&Zone::has_box));
  map.zones = Zones(std::move(zones));
  return map;
}

}  // namespace qek
