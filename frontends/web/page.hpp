#pragma once

#include <string>

#include "frontends/client/client.hpp"
#include "frontends/client/editor/editor.hpp"
#include "frontends/client/input/controls.hpp"
#include "frontends/client/settings.hpp"

namespace qek::web {

// What the page's parts share. There is one, because JavaScript's calls carry no context.
struct Page {
  client::Settings settings;
  client::Controls controls;
  std::string token;  // this browser's identity

  // Replaced at each connection. While there is none, it is simply not ready.
  client::Client client{{}};
  bool wants_to_play = false;  // Play has been clicked, which outlasts a reconnection
  client::Editor editor;

  std::string screen;   // a name from page/screens.js, such as "game" or "menu"
  client::Scene scene;  // of the latest frame
  uint32_t frames = 0;  // drawn so far
};

Page& page();

// Whether the player has a place in the arena, alive or not.
bool is_in_arena(const client::Client& client);

// Enters the arena, or leaves it to watch.
void set_playing(bool playing);

// Shows a line as if the host had sent it.
void show_notice(const wire::Notice& notice);

}  // namespace qek::web
