#pragma once

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/game/views/player_label.hpp"

// Lines of text for the player: chat, news, answers and errors.
namespace qek::web::message {

constexpr auto names_of(Names<wire::NoticeKind> /*enum*/) {
  return std::array{"answer", "error", "news", "chat"};
}

struct Notice {
  static constexpr const char* kTopic = "notice";
  wire::NoticeKind kind{};
  std::string_view text;
  std::optional<PlayerLabel> from;

  void json_fields(auto field) const {
    field("kind", kind);
    field("text", text);
    field("from", from);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

// These show a line as if the host had sent it.
void show_notice(const App& app, const wire::Notice& notice);
void show_error(App& app, const std::string& text);

// Those that the host has sent since the last call.
void show_new_notices(App& app);

}  // namespace qek::web::game
