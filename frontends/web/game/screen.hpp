#pragma once

#include "frontends/web/bridge/messages.hpp"

// Which screen has the keyboard. page/screens.js decides, since the pointer lock has a say.
namespace qek::web {

enum class Screen : uint8_t { loading, menu, game, chat, console, viewer };

namespace message {

constexpr auto names_of(Names<Screen> /*enum*/) {
  return std::array{"loading", "menu", "game", "chat", "console", "viewer"};
}

struct OpenScreen {
  static constexpr const char* kTopic = "open_screen";
  Screen screen{};
  void json_fields(auto field) const { field("screen", screen); }
};

}  // namespace message

namespace game {

struct App;

void screen_opened(App& app, Screen screen);

// Enters the arena, or leaves it to watch.
void set_playing(App& app, bool playing);

}  // namespace game
}  // namespace qek::web
