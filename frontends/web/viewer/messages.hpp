#pragma once

#include <vector>

#include "frontends/client/viewer/viewer.hpp"
#include "frontends/web/bridge/values.hpp"
#include "frontends/web/scene/css_colour.hpp"

// What the viewer tells page/viewer/.
namespace qek::web::message {

constexpr auto names_of(Names<replay::Mark::Kind> /*enum*/) {
  return std::array{"kill", "edit", "load"};
}

struct TimelineMark {
  replay::Mark mark;

  void json_fields(auto field) const {
    field("kind", mark.kind);
    field("tick", mark.tick);
    field("player", mark.player);
    field("victim", mark.victim);
  }
};

// What does not change while a recording is open.
struct Recording {
  static constexpr const char* kTopic = "recording";
  uint32_t first_tick = 0;
  uint32_t last_tick = 0;
  float ticks_per_second = 0;
  bool is_time_lapse = false;
  bool is_complete = false;
  std::string_view damage;
  std::vector<TimelineMark> marks;

  void json_fields(auto field) const {
    field("firstTick", first_tick);
    field("lastTick", last_tick);
    field("ticksPerSecond", ticks_per_second);
    field("isTimeLapse", is_time_lapse);
    field("isComplete", is_complete);
    field("damage", damage);
    field("speeds", client::Viewer::kSpeeds);
    field("marks", marks);
  }
};

struct RecordingRefused {
  static constexpr const char* kTopic = "recording_refused";
  std::string_view reason;
  void json_fields(auto field) const { field("reason", reason); }
};

constexpr auto names_of(Names<client::ViewerCamera::Mode> /*enum*/) {
  return std::array{"overview", "eyes", "free"};
}

struct FollowedPlayer {
  int health = 0;
  long speed = 0;
  // A key is known by its action, so the page shows it under the watcher's own bindings.
  std::span<const std::string_view> held;

  void json_fields(auto field) const {
    field("health", health);
    field("speed", speed);
    field("held", held);
  }
};

struct Racer {
  PlayerId id = kNobody;
  uint32_t milliseconds = 0;
  bool has_finished = false;
  std::span<const uint32_t> splits;

  void json_fields(auto field) const {
    field("id", id);
    field("milliseconds", milliseconds);
    field("hasFinished", has_finished);
    field("splits", splits);
  }
};

// Where play has got to.
struct Moment {
  static constexpr const char* kTopic = "moment";
  uint32_t tick = 0;
  std::string_view map;
  bool is_playing = false;
  float speed = 0;
  bool is_in_sync = false;
  std::optional<uint32_t> first_bad_tick;
  client::ViewerCamera::Mode mode{};
  PlayerId followed = kNobody;
  std::array<long, 5> camera{};  // the eye, then yaw and pitch in 65,536ths of a turn
  std::optional<FollowedPlayer> player;
  std::optional<Racer> racer;  // on a course

  void json_fields(auto field) const {
    field("tick", tick);
    field("map", map);
    field("isPlaying", is_playing);
    field("speed", speed);
    field("isInSync", is_in_sync);
    field("firstBadTick", first_bad_tick);
    field("mode", mode);
    field("followed", followed);
    field("camera", camera);
    field("player", player);
    field("racer", racer);
  }
};

struct RecordedPlayer {
  PlayerId id = kNobody;
  std::string_view name;
  int frags = 0;
  int deaths = 0;
  bool is_alive = false;

  void json_fields(auto field) const {
    field("id", id);
    field("name", name);
    field("colour", css_colour(render::player_colour(id)));
    field("frags", frags);
    field("deaths", deaths);
    field("isAlive", is_alive);
  }
};

struct RecordedPlayers {
  static constexpr const char* kTopic = "players";
  std::span<const RecordedPlayer> players;
  void json_fields(auto field) const { field("players", players); }
};

// Every field of the state, and what went into its tick and came out, each as a line of text.
struct RecordedState {
  static constexpr const char* kTopic = "state";
  std::vector<std::array<std::string, 3>> fields;  // an entity, a field's name and its value
  std::vector<std::string> inputs;
  std::vector<std::string> events;

  void json_fields(auto field) const {
    field("fields", fields);
    field("inputs", inputs);
    field("events", events);
  }
};

}  // namespace qek::web::message
