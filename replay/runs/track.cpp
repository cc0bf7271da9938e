#include "replay/runs/track.hpp"

#include <algorithm>

#include "replay/runs/lone_run.hpp"
#include "sim/zones/practice.hpp"

namespace qek::replay {
namespace {

constexpr double kTicksPerMillisecond = kTicksPerSecond / 1000.0;

double place_of(Moment moment) {
  return moment.command - 1 + static_cast<double>(moment.part) / Moment::kPartsPerTick;
}

}  // namespace

double Track::place_at(double milliseconds) const {
  return std::clamp(place_of(started) + milliseconds * kTicksPerMillisecond, 0.0,
                    static_cast<double>(points.size() - 1));
}

double Track::milliseconds_at(size_t point) const {
  return (static_cast<double>(point) - place_of(started)) / kTicksPerMillisecond;
}

std::optional<Track> track_of(const Map& map, const RecordedRun& run, Collider& collider) {
  LoneRun lone(map, run.spawn, collider, run.sim_version);
  const Player& player = lone.player();
  std::vector<TrackPoint> points{{player.body.position, Vec3(0), player.aim}};
  for (const Command& command : run.commands) {
    const Events& events = lone.play(command);
    points.push_back({player.body.position, player.body.velocity, player.aim, player.buttons,
                      std::any_of(events.begin(), events.end(), is_jump_cut)});
  }
  const std::optional<LoneRun::Finish>& finish = lone.finish();
  if (!finish) return std::nullopt;
  return Track{std::move(points), finish->started, finish->time};
}

Savepoint savepoint_in(const Map& map, const RecordedRun& run, size_t commands,
                       Collider& collider) {
  LoneRun lone(map, run.spawn, collider, run.sim_version);
  for (size_t index = 0; index < std::min(commands, run.commands.size()); ++index) {
    lone.play(run.commands[index]);
  }
  return savepoint_of(lone.player());
}

}  // namespace qek::replay
