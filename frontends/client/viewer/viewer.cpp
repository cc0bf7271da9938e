#include "frontends/client/viewer/viewer.hpp"

#include <algorithm>

#include "frontends/client/race/ghost_figure.hpp"
#include "frontends/client/viewer/viewer_scene.hpp"

namespace qek::client {
namespace {

// After a hidden tab or a hitch, play goes on from where it was.
constexpr float kLongestViewerFrame = 0.25F;
constexpr float kTimeLapseSeconds = 20;
constexpr float kLeastEditsPerSecond = 4;
constexpr int kKillLeadInTicks = 2 * kTicksPerSecond;

}  // namespace

std::vector<replay::FoundRun> clean_runs_in(replay::Playback& playback) {
  constexpr size_t kMostRuns = 5000;
  std::vector<replay::FoundRun> runs;
  replay::for_each_run(
      playback, [&] { return playback.step(); },
      [&](replay::FoundRun run) {
        if (!run.is_recorded()) return;
        if (runs.size() == kMostRuns) runs.pop_back();
        runs.push_back(std::move(run));
      });
  return runs;
}

Viewer::Viewer(replay::Playback playback) : playback_(std::move(playback)) {
  // The overview of a time-lapse keeps to the finished map, or it would jump with every edit.
  if (playback_.is_time_lapse()) {
    playback_.seek(playback_.last_tick());
    camera_.frame(state().map.world);
  }
  seek(playback_.first_tick());
}

void Viewer::set_playing(bool playing) {
  if (playing && state().tick == playback_.last_tick()) seek(playback_.first_tick());
  is_playing_ = playing;
  if (!playing) fraction_ = 1;  // a pause shows exactly the tick that the inspector does
}

void Viewer::set_speed(float speed) {
  if (speed > 0) speed_ = std::clamp(speed, kSpeeds.front(), kSpeeds.back());
}

float Viewer::ticks_per_second() const {
  if (!playback_.is_time_lapse()) return kTicksPerSecond;
  const auto edits = static_cast<float>(playback_.last_tick() - playback_.first_tick());
  return std::clamp<float>(edits / kTimeLapseSeconds, kLeastEditsPerSecond, kTicksPerSecond);
}

void Viewer::seek(int64_t tick) {
  playback_.seek(tick - 1);
  previous_ = state();
  if (tick > playback_.first_tick()) step();
  fraction_ = 1;
  events_.clear();
  elapsed_ = {.is_cut = true};
}

void Viewer::step_forward() {
  set_playing(false);
  if (step()) elapsed_.seconds += kTickSeconds;
}

void Viewer::step_back() {
  set_playing(false);
  seek(int64_t{state().tick} - 1);
}

void Viewer::seek_mark(bool forward) {
  // While playing, a mark that has only just been reached is not the previous one.
  const int64_t now =
      int64_t{state().tick} - (is_playing_ && !forward ? static_cast<int>(ticks_per_second()) : 0);
  int64_t nearest = forward ? playback_.last_tick() : playback_.first_tick();
  for (const replay::Mark& mark : playback_.marks()) {
    const int64_t tick =
        int64_t{mark.tick} - (mark.kind == replay::Mark::Kind::kill ? kKillLeadInTicks : 0);
    if (forward ? tick > now && tick < nearest : tick < now && tick > nearest) nearest = tick;
  }
  seek(nearest);
}

const Player* Viewer::racer() const {
  if (!state().map.zones.has_start()) return nullptr;
  if (const Player* followed = state().find_player(camera_.followed())) return followed;
  for (const Player& player : state().players) {
    if (player.is_alive()) return &player;
  }
  return nullptr;
}

std::span<const replay::FoundRun> Viewer::runs() {
  if (runs_) return *runs_;
  const uint32_t tick = state().tick;
  playback_.seek(playback_.first_tick());
  runs_ = clean_runs_in(playback_);
  seek(tick);
  return *runs_;
}

const replay::FoundRun* Viewer::lone_run() {
  constexpr uint32_t kMostTicks = replay::kMaxRunCommands + 2 * kTicksPerSecond;
  if (racer() == nullptr || state().players.size() != 1) return nullptr;
  if (playback_.last_tick() - playback_.first_tick() > kMostTicks || runs().empty()) return nullptr;
  return runs().front().since_restart == runs().back().since_restart ? &runs().back() : nullptr;
}

const replay::FoundRun* Viewer::nearest_run() {
  if (const replay::FoundRun* lone = lone_run()) return lone;
  const PlayerId player = racer() != nullptr ? racer()->id : kNobody;
  const bool has_finished = racer() != nullptr && racer()->run.phase == RunPhase::finished;
  const replay::FoundRun* nearest = nullptr;
  for (const replay::FoundRun& run : runs()) {
    if (run.player != player) continue;
    const bool is_ahead = run.finish_tick > state().tick;
    if (!is_ahead || !has_finished || nearest == nullptr) nearest = &run;
    if (is_ahead) break;
  }
  return nearest;
}

bool Viewer::step() {
  if (state().tick == playback_.last_tick()) return false;
  previous_ = state();
  if (!playback_.step()) return false;
  for (const Event& event : playback_.events()) {
    const Player* subject = state().find_player(subject_of(event));
    events_.push_back(
        {event, place_of(event, subject != nullptr ? subject->body.position : Vec3(0))});
    // With no earlier sighting, the player is shown at the new place at once.
    if (is_jump_cut(event)) {
      std::erase_if(previous_.players,
                    [&](const Player& player) { return player.id == subject_of(event); });
    }
  }
  return true;
}

void Viewer::play_for(float seconds) {
  elapsed_.seconds += seconds;
  for (fraction_ += seconds * ticks_per_second(); fraction_ > 1; fraction_ -= 1) {
    const bool was_in_sync = playback_.is_in_sync();
    const bool went_on = step();
    if (!went_on || (was_in_sync && !playback_.is_in_sync())) {
      set_playing(false);
      return;
    }
  }
}

Viewer::Elapsed Viewer::advance(float seconds, uint16_t buttons, Scene& scene) {
  seconds = std::min(seconds, kLongestViewerFrame);
  if (is_playing_) play_for(seconds * speed_);
  show_between(previous_, state(), fraction_, scene);
  if (playback_.is_time_lapse()) show_latest_edit(previous_.map, state().map, scene);
  camera_.show(previous_, state(), fraction_, {seconds, buttons, is_playing_}, scene);
  scene.ghosts.clear();
  if (const Player* player = racer(); player != nullptr && ghost_) {
    const std::optional<double> clock = race_clock(player->run, player->commands, fraction_);
    if (clock) scene.ghosts.push_back({1, figure_on(*ghost_, *clock)});
  }
  scene.events.clear();
  scene.events.swap(events_);
  return std::exchange(elapsed_, {});
}

}  // namespace qek::client
