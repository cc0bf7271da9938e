#include "frontends/web/viewer/viewer_view.hpp"

#include <cmath>

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/viewer/viewer.hpp"
#include "frontends/web/views/people.hpp"
#include "replay/inspect.hpp"
#include "replay/value.hpp"

namespace qek::web {
namespace {

struct ViewerView {
  StateTopic moment{"viewer_moment"};
  StateTopic players{"viewer_players"};
};

ViewerView viewer_view;

void write_camera(Json& json, const client::ViewerCamera& camera) {
  static constexpr std::array kModeNames{"overview", "eyes", "free"};
  json.field("mode", kModeNames[static_cast<size_t>(camera.mode())]);
  json.field("followed", camera.followed());
  json.key("camera").array([&] {
    const client::Camera& shown = camera.shown();
    for (int axis = 0; axis < 3; ++axis) json.value(std::lround(shown.eye[axis]));
    json.value(shown.aim.yaw);
    json.value(shown.aim.pitch);
  });
}

// A key is known by its action, so the page shows it under the watcher's own bindings.
void write_followed(Json& json, const Player& player) {
  json.field("health", player.is_alive() ? player.health : 0);
  json.field("speed", std::lround(glm::length(horizontal(player.body.velocity))));
  json.key("held").array([&] {
    const client::When other = player.is_editing() ? client::When::playing : client::When::editing;
    for (const client::ActionInfo& action : client::kActions) {
      if (action.when != other && (player.buttons & action.button) != 0) json.value(action.name);
    }
  });
}

void write_moment(Json& json, const client::Viewer& viewer) {
  json.field("tick", viewer.state().tick);
  json.field("map", viewer.state().map_name);
  json.field("isPlaying", viewer.is_playing());
  json.field("speed", viewer.speed());
  json.field("isInSync", viewer.playback().is_in_sync());
  if (const auto tick = viewer.playback().first_bad_tick()) json.field("firstBadTick", *tick);
  write_camera(json, viewer.camera());
  if (const Player* player = viewer.state().find_player(viewer.camera().followed())) {
    json.key("player").object([&] { write_followed(json, *player); });
  }
}

void write_player(Json& json, const Player& player) {
  json.field("id", player.id);
  json.field("name", player.name);
  json.field("colour", css_colour(player_colour(player.id)));
  json.field("frags", player.frags);
  json.field("deaths", player.deaths);
  json.field("isAlive", player.is_alive());
}

// Each on a line of text.
template <class Item>
void write_lines(Json& json, std::span<const Item> items) {
  json.array([&] {
    for (const Item& item : items) json.value(replay::to_text(replay::as_value("", item)));
  });
}

}  // namespace

void describe_recording(const client::Viewer& viewer) {
  static constexpr std::array kMarkNames{"kill", "edit", "load"};
  const replay::Playback& playback = viewer.playback();
  viewer_view = {};
  emit("recording", [&](Json& json) {
    json.object([&] {
      json.field("firstTick", playback.first_tick());
      json.field("lastTick", playback.last_tick());
      json.field("ticksPerSecond", viewer.ticks_per_second());
      json.field("isTimeLapse", playback.is_time_lapse());
      json.field("isComplete", playback.is_complete());
      json.field("damage", playback.damage());
      json.key("speeds").array([&] {
        for (const float speed : client::Viewer::kSpeeds) json.value(speed);
      });
      json.key("marks").array([&] {
        for (const replay::Mark& mark : playback.marks()) {
          json.object([&] {
            json.field("kind", kMarkNames[static_cast<size_t>(mark.kind)]);
            json.field("tick", mark.tick);
            json.field("player", mark.player);
            json.field("victim", mark.victim);
          });
        }
      });
    });
  });
}

void describe_moment(const client::Viewer& viewer) {
  viewer_view.players.publish([&](Json& json) {
    json.array([&] {
      for (const Player& player : viewer.state().players) {
        json.object([&] { write_player(json, player); });
      }
    });
  });
  viewer_view.moment.publish([&](Json& json) { json.object([&] { write_moment(json, viewer); }); });
}

// Every field of the state, and what went into its tick and came out.
QEK_EXPORT void viewer_inspect() {
  const replay::Playback& playback = viewer()->playback();
  emit("viewer_state", [&](Json& json) {
    json.object([&] {
      json.key("fields").array([&] {
        for (const replay::InspectedField& field : replay::inspect(playback.state())) {
          json.array([&] {
            for (const std::string* text : {&field.entity, &field.field, &field.value}) {
              json.value(*text);
            }
          });
        }
      });
      write_lines(json.key("inputs"), playback.inputs());
      write_lines(json.key("events"), playback.events());
    });
  });
}

}  // namespace qek::web
