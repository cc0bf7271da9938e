#include "frontends/web/game/connection.hpp"

#include <emscripten/emscripten.h>

#include "frontends/web/game/app.hpp"
#include "frontends/web/game/views/notices.hpp"

namespace qek::web::game {
namespace {

// A paused host still runs for this long after a request from the menu, so as to answer it.
constexpr double kAnswerSeconds = 0.2;
// More than the host makes up for at once, and little enough to count in microseconds.
constexpr double kLongestAdvanceSeconds = 1;

bool wants_pause(const App& app) {
  if (app.client.upload().is_active()) return false;
  return app.screen == Screen::viewer || (app.screen == Screen::menu && app.is_in_arena());
}

// On a course the best run is kept anyway.
bool is_play_to_save(const App& app) {
  return app.screen == Screen::game && app.client.is_ready() && !app.client.map().zones.has_start();
}

}  // namespace

void connection_opened(App& app, bool is_offline) {
  app.connection = {.is_offline = is_offline};
  app.client = client::Client({
      .name = app.settings.name,
      .token = app.token,
      .stopwatch = [] { return emscripten_get_now() / 1000; },
      .on_command = [&app](const Player& self,
                           const Events& events) { note_command(app, self, events); },
  });
  app.race.ghosts.hear(wire::Board{});
  app.race.watcher = {};
  if (app.screen == Screen::game) app.wants_to_play = true;
  // Whoever is in the menu comes back as a watcher, and so is not shot there.
  if (app.screen == Screen::menu) app.wants_to_play = false;
  if (app.wants_to_play) app.client.set_playing(true);
  app.client.ask_map_list();
  flush_client(app);
}

void packet_received(App& app, PassedBytes packet) {
  app.connection.packet = packet.read(std::move(app.connection.packet));
  const ByteView bytes = app.connection.packet;
  const Result<> received =
      wire::is_people_packet(bytes) ? show_people_packet(app, bytes) : app.client.receive(bytes);
  if (!received) emit(message::BadServer{received.error()});
}

void connection_closed(App& app) {
  show_new_notices(app);  // the last may say why it closed
  const std::string unfinished = app.client.describe_unfinished();
  if (!unfinished.empty()) show_error(app, unfinished);
  app.connection = {};
  app.client = client::Client({});
  app.people_view.revoked.clear();
}

void leave_room(App& app) {
  app.scene.events.clear();
  app.editor.set_open(false);
  app.tryout.editor_place.reset();
  app.tryout.preview.switch_off();
  app.race.ghosts.forget_runs();
  app.race.map_name.clear();
  show_match(app);  // of no room, even if the next one answers within this frame
  emit(message::RoomLeft{});
}

bool ask_host(App& app, const std::string& line) {
  if (app.client.is_ready()) app.client.run_on_host(line);
  return app.client.is_ready();
}

bool is_ready(App& app) { return app.client.is_ready(); }

bool is_on_map(App& app, const std::string& name) {
  return app.client.is_ready() && app.client.replica().name() == name;
}

void list_maps(App& app) { app.client.ask_map_list(); }

void flush_client(App& app) {
  for (const Bytes& packet : app.client.take_outbox()) {
    if (is_paused(app)) app.connection.seconds_to_answer = kAnswerSeconds;
    kSend.lend(packet);
  }
}

bool is_paused(const App& app) {
  return app.connection.is_offline && wants_pause(app) && app.connection.seconds_to_answer <= 0;
}

void advance_offline_host(App& app, double seconds) {
  if (!app.connection.is_offline || is_paused(app)) return;
  app.connection.seconds_to_answer -= seconds;
  const double microseconds = std::min(seconds, kLongestAdvanceSeconds) * 1e6;
  kAdvanceHost.lend(std::array{static_cast<int32_t>(std::lround(microseconds)),
                               static_cast<int32_t>(is_play_to_save(app))});
}

}  // namespace qek::web::game
