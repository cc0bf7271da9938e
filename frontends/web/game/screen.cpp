#include "frontends/web/game/screen.hpp"

#include "frontends/web/game/app.hpp"
#include "frontends/web/game/input.hpp"

namespace qek::web::game {

void screen_opened(App& app, Screen screen) {
  app.screen = screen;
  release_keys(app);
  if (screen == Screen::menu || screen == Screen::viewer) watch_player(app, kNobody);
  if (screen == Screen::game) set_playing(app, app.race.watcher.watched() == kNobody);
  if (screen == Screen::viewer) {
    set_playing(app, false);
    app.graphics.clear_effects();  // or they would hang in the air until the viewer closes
  }
}

void set_playing(App& app, bool playing) {
  if (std::exchange(app.wants_to_play, playing) != playing) app.client.set_playing(playing);
}

}  // namespace qek::web::game
