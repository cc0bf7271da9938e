#include "frontends/web/viewer/viewer_view.hpp"

#include <cmath>

#include "frontends/client/scene/ground_speed.hpp"
#include "frontends/web/viewer/app.hpp"
#include "replay/inspect.hpp"
#include "replay/value.hpp"

namespace qek::web::viewer {
namespace {

std::array<long, 5> numbers_of(const client::Camera& camera) {
  return {std::lround(camera.eye.x), std::lround(camera.eye.y), std::lround(camera.eye.z),
          camera.aim.yaw, camera.aim.pitch};
}

std::optional<message::FollowedPlayer> followed_player(App& app) {
  const Player* player = app.viewer->state().find_player(app.viewer->camera().followed());
  if (player == nullptr) return std::nullopt;
  client::list_held_actions(player->buttons, app.view.held_actions);
  return message::FollowedPlayer{
      .health = player->is_alive() ? player->health : 0,
      .speed = client::ground_speed(*player, app.viewer->state().map.rules),
      .held = app.view.held_actions};
}

std::optional<message::Racer> racer_of(const client::Viewer& viewer) {
  const Player* player = viewer.racer();
  if (player == nullptr) return std::nullopt;
  const Run& run = player->run;
  return message::Racer{player->id, run.clock(player->now()), run.phase == RunPhase::finished,
                        run.splits};
}

template <class Item>
std::vector<std::string> lines_of(std::span<const Item> items) {
  std::vector<std::string> lines;
  for (const Item& item : items) lines.push_back(replay::to_text(replay::as_value("", item)));
  return lines;
}

}  // namespace

void describe_recording(App& app) {
  const replay::Playback& playback = app.viewer->playback();
  message::Recording recording{.first_tick = playback.first_tick(),
                               .last_tick = playback.last_tick(),
                               .ticks_per_second = app.viewer->ticks_per_second(),
                               .is_time_lapse = playback.is_time_lapse(),
                               .is_complete = playback.is_complete(),
                               .damage = playback.damage()};
  for (const replay::Mark& mark : playback.marks()) recording.marks.push_back({mark});
  emit(recording);
  app.view = {};
}

void describe_moment(App& app) {
  const client::Viewer& viewer = *app.viewer;
  app.view.player_list.clear();
  for (const Player& player : viewer.state().players) {
    app.view.player_list.push_back(
        {player.id, player.name, player.frags, player.deaths, player.is_alive()});
  }
  app.view.players.publish({app.view.player_list});
  app.view.moment.publish({.tick = viewer.state().tick,
                           .map = viewer.state().map_name,
                           .is_playing = viewer.is_playing(),
                           .speed = viewer.speed(),
                           .is_in_sync = viewer.playback().is_in_sync(),
                           .first_bad_tick = viewer.playback().first_bad_tick(),
                           .mode = viewer.camera().mode(),
                           .followed = viewer.camera().followed(),
                           .camera = numbers_of(viewer.camera().shown()),
                           .player = followed_player(app),
                           .racer = racer_of(viewer)});
}

void describe_state(App& app) {
  const replay::Playback& playback = app.viewer->playback();
  message::RecordedState state{.inputs = lines_of(playback.inputs()),
                               .events = lines_of(playback.events())};
  for (const replay::InspectedField& field : replay::inspect(playback.state())) {
    state.fields.push_back({field.entity, field.field, field.value});
  }
  emit(state);
}

}  // namespace qek::web::viewer
