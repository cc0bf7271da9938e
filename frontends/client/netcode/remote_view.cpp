#include "frontends/client/netcode/remote_view.hpp"

#include <algorithm>
#include <cmath>

#include "frontends/client/scene/between.hpp"
#include "sim/rocket.hpp"

namespace qek::client {
namespace {

constexpr size_t kKeptFrames = 60;  // two seconds, which is also how long jitter is remembered
constexpr size_t kMaxScheduled = 4096;
// Jitter beyond this is a stall, and waiting for it would only add delay.
constexpr double kMaxJitterTicks = 12;
constexpr double kSpareTicks = 1;  // for a snapshot that is later than any remembered
constexpr double kMaxClockSlew = 0.1;
constexpr double kClockSnapTicks = 20;

ScenePlayer player_between(const wire::PlayerSnapshot& from, const wire::PlayerSnapshot& to,
                           float fraction, float seconds) {
  const Vec3 move = to.position() - from.position();
  return {.id = from.id,
          .position = from.position() + move * fraction,
          .velocity = move / seconds,
          .aim = aim_between(from.aim, to.aim, fraction),
          .health = from.status & wire::PlayerSnapshot::kHealthBits,
          .crouched = (from.status & wire::PlayerSnapshot::kCrouched) != 0,
          .editing = (from.status & wire::PlayerSnapshot::kEditing) != 0,
          .immune = (from.status & wire::PlayerSnapshot::kImmune) != 0};
}

}  // namespace

const wire::PlayerSnapshot* RemoteView::Frame::find(PlayerId id) const {
  for (const wire::PlayerSnapshot& player : players) {
    if (player.id == id) return &player;
  }
  return nullptr;
}

void RemoteView::add_snapshot(const wire::Snapshot& snapshot, double now_seconds) {
  if (!frames_.empty() && snapshot.tick <= frames_.back().tick) return;
  if (frames_.size() < kKeptFrames) {
    frames_.emplace_back();
  } else {
    std::rotate(frames_.begin(), frames_.begin() + 1, frames_.end());  // reuses the oldest's memory
  }
  frames_.back().tick = snapshot.tick;
  frames_.back().lateness_ticks = now_seconds * kTicksPerSecond - snapshot.tick;
  frames_.back().players.reserve(snapshot.players.capacity());  // for the dead too
  frames_.back().players = snapshot.players;
  frames_.back().arrivals.reset();
}

void RemoteView::schedule(uint32_t tick, const Event& event, bool ends_flights) {
  // A hidden tab keeps receiving, and nobody will want to see all that it missed.
  if (scheduled_.size() == kMaxScheduled) {
    scheduled_.clear();
    flights_.clear();
  }
  scheduled_.push_back({tick, event, ends_flights});
  if (is_jump_cut(event) && !frames_.empty()) frames_.back().arrivals[subject_of(event)] = true;
}

void RemoteView::keep_only(const wire::Roster& roster) {
  const auto has_left = [&](PlayerId id) {
    return std::none_of(roster.players.begin(), roster.players.end(),
                        [&](const wire::RosterEntry& entry) { return entry.id == id; });
  };
  std::erase_if(flights_, [&](const Flight& flight) { return has_left(flight.owner); });
  std::erase_if(scheduled_, [&](const Scheduled& next) {
    return std::holds_alternative<Fired>(next.event) && has_left(subject_of(next.event));
  });
}

void RemoteView::advance(double now_seconds, double seconds, std::vector<SceneEvent>& events) {
  if (frames_.empty()) return;
  const auto [earliest, latest] = std::minmax_element(
      frames_.begin(), frames_.end(),
      [](const Frame& a, const Frame& b) { return a.lateness_ticks < b.lateness_ticks; });
  const double lateness =
      std::min(latest->lateness_ticks, earliest->lateness_ticks + kMaxJitterTicks);
  const double wanted =
      now_seconds * kTicksPerSecond - lateness - wire::kTicksPerSnapshot - kSpareTicks;

  const double elapsed = seconds * kTicksPerSecond;
  const double error = wanted - (shown_tick_ + elapsed);
  const double slew = std::clamp(error, -elapsed * kMaxClockSlew, elapsed * kMaxClockSlew);
  shown_tick_ = std::abs(error) > kClockSnapTicks ? wanted : shown_tick_ + elapsed + slew;
  shown_tick_ = std::min<double>(shown_tick_, frames_.back().tick);

  auto next = scheduled_.begin();
  for (; next != scheduled_.end() && next->tick <= shown_tick_; ++next) {
    pass(*next);
    const bool is_fresh = shown_tick_ - next->tick < kClockSnapTicks;
    if (is_fresh) {
      events.push_back({next->event, place_of(next->event, position_of(subject_of(next->event)))});
    }
  }
  scheduled_.erase(scheduled_.begin(), next);
  std::erase_if(flights_, [&](const Flight& flight) {
    return shown_tick_ - flight.fired_tick > kRocketLifeTicks;
  });
}

void RemoteView::pass(const Scheduled& scheduled) {
  if (const auto* fired = std::get_if<Fired>(&scheduled.event)) {
    flights_.push_back({fired->owner, scheduled.tick, fired->rocket});
  } else if (const auto* exploded = std::get_if<Exploded>(&scheduled.event)) {
    std::erase_if(flights_, [&](const Flight& flight) {
      return flight.owner == exploded->owner && flight.rocket.command == exploded->rocket;
    });
  } else if (std::holds_alternative<RoundStarted>(scheduled.event)) {
    flights_.clear();
  } else if (scheduled.ends_flights) {
    std::erase_if(flights_, [&](const Flight& flight) {
      return flight.owner == subject_of(scheduled.event);
    });
  }
}

void RemoteView::fill_scene(Scene& scene, PlayerId self) const {
  if (frames_.empty()) return;
  size_t later = frames_.size() - 1;
  while (later > 0 && frames_[later - 1].tick > shown_tick_) --later;
  const Frame& to = frames_[later];
  const Frame& from = frames_[later > 0 ? later - 1 : 0];
  const double span = std::max<uint32_t>(to.tick - from.tick, 1);
  const auto fraction = static_cast<float>(std::clamp((shown_tick_ - from.tick) / span, 0.0, 1.0));
  for (const wire::PlayerSnapshot& player : from.players) {
    if (player.id == self) continue;
    const wire::PlayerSnapshot* next = to.find(player.id);
    if (next == nullptr || to.arrivals[player.id]) next = &player;
    scene.players.push_back(
        player_between(player, *next, fraction, static_cast<float>(span) * kTickSeconds));
  }
  for (const Flight& flight : flights_) {
    const auto age = static_cast<float>(shown_tick_ - flight.fired_tick + 1);
    scene.rockets.push_back({flight.owner, flight.rocket.command, flight.rocket.position_at(age),
                             flight.rocket.direction});
  }
}

int RemoteView::latest_health(PlayerId id) const {
  const wire::PlayerSnapshot* player = frames_.empty() ? nullptr : frames_.back().find(id);
  return player == nullptr ? 0 : player->status & wire::PlayerSnapshot::kHealthBits;
}

Vec3 RemoteView::position_of(PlayerId id) const {
  Vec3 place{0};
  for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
    const wire::PlayerSnapshot* player = frame->find(id);
    if (player == nullptr) continue;
    place = player->position();
    if (frame->tick <= shown_tick_) break;
  }
  return place;
}

}  // namespace qek::client
