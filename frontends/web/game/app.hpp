#pragma once

#include <string>

#include "frontends/client/client.hpp"
#include "frontends/client/editor/editor.hpp"
#include "frontends/client/input/controls.hpp"
#include "frontends/client/scene/overview.hpp"
#include "frontends/client/settings.hpp"
#include "frontends/web/game/connection.hpp"
#include "frontends/web/game/race.hpp"
#include "frontends/web/game/screen.hpp"
#include "frontends/web/game/tryout.hpp"
#include "frontends/web/game/views/board_view.hpp"
#include "frontends/web/game/views/console_view.hpp"
#include "frontends/web/game/views/editor_view.hpp"
#include "frontends/web/game/views/hud_view.hpp"
#include "frontends/web/game/views/match_view.hpp"
#include "frontends/web/game/views/people_view.hpp"
#include "frontends/web/scene/frame_clock.hpp"
#include "frontends/web/scene/graphics.hpp"
#include "frontends/web/scene/sound.hpp"

namespace qek::web::game {

// All that the game keeps from one of JavaScript's calls to the next.
struct App {
  client::Settings settings;
  client::Settings shown_settings;  // as the menu last heard of them
  client::Controls controls;
  std::string token;  // this browser's identity
  Screen screen = Screen::loading;

  Connection connection;
  // Replaced at each connection. While there is none, it is simply not ready.
  client::Client client{{}};
  bool wants_to_play = false;  // Play has been clicked, which outlasts a reconnection
  client::Editor editor;
  Tryout tryout;
  Race race;

  FrameClock clock;
  uint32_t frames = 0;        // so far
  client::Scene scene;        // of the latest frame
  client::Overview overview;  // the camera of someone outside the arena
  Graphics graphics;
  client::QualityGovernor quality;
  client::SoundCues sounds;

  ConsoleView console_view;
  EditorView editor_view;
  HudView hud_view;
  MatchView match_view;
  PeopleView people_view;
  RunView run_view;
  BoardView board_view;

  // Whether the player has a place in the arena, alive or not.
  bool is_in_arena() const { return client.is_ready() && client.self().life != Life::waiting; }
};

}  // namespace qek::web::game
