#pragma once

#include <array>

#include "frontends/client/viewer/viewer_camera.hpp"
#include "replay/playback.hpp"
#include "replay/runs/found_run.hpp"
#include "replay/runs/track.hpp"

namespace qek::client {

// Those that finish from where the playback stands: of very many, the first and the last. It is
// left at its end.
std::vector<replay::FoundRun> clean_runs_in(replay::Playback& playback);

// Plays a recording or a time-lapse into scenes, at any speed and from any camera.
class Viewer {
 public:
  static constexpr std::array<float, 8> kSpeeds{0.1F, 0.25F, 0.5F, 1, 2, 4, 8, 16};

  // It starts paused at the first tick.
  explicit Viewer(replay::Playback playback);

  const replay::Playback& playback() const { return playback_; }
  const State& state() const { return playback_.state(); }
  ViewerCamera& camera() { return camera_; }
  const ViewerCamera& camera() const { return camera_; }

  // Play stops by itself at the end, and at a tick whose hash is the first to be wrong. From the
  // end it starts over.
  void set_playing(bool playing);
  bool is_playing() const { return is_playing_; }

  void set_speed(float speed);  // kept within kSpeeds
  float speed() const { return speed_; }
  // At a speed of 1. A time-lapse has a pace that suits its length.
  float ticks_per_second() const;

  void seek(int64_t tick);
  // Both pause.
  void step_forward();
  void step_back();
  // To just before the next mark on the timeline, or the previous one.
  void seek_mark(bool forward);

  // The followed player, or else the first who is running a course. Null if there is none.
  const Player* racer() const;
  // The clean runs. The first call plays the whole recording.
  std::span<const replay::FoundRun> runs();
  // The racer's clean run that is showing or comes next, or else their last. Null if none does.
  const replay::FoundRun* nearest_run();
  // Null unless this is one player's recording with one clean try in it, as a record's is. Of
  // several laps with no restart between them, it is the last.
  const replay::FoundRun* lone_run();
  // It goes by the racer's clock.
  void set_ghost(std::optional<replay::Track> track) { ghost_ = std::move(track); }

  struct Elapsed {
    float seconds = 0;    // of the match
    bool is_cut = false;  // the scene does not follow from the last one
  };

  // Moves on by some real time, and shows the result. `buttons` fly the free camera.
  Elapsed advance(float seconds, uint16_t buttons, Scene& scene);

 private:
  bool step();
  void play_for(float seconds);

  replay::Playback playback_;
  ViewerCamera camera_;
  std::optional<std::vector<replay::FoundRun>> runs_;
  std::optional<replay::Track> ghost_;
  State previous_;      // the tick before; between the two is what shows
  float fraction_ = 1;  // of the way from `previous_`
  float speed_ = 1;
  bool is_playing_ = false;
  // Since the last frame.
  std::vector<SceneEvent> events_;
  Elapsed elapsed_{.is_cut = true};
};

}  // namespace qek::client
