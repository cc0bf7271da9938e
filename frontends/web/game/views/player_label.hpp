#pragma once

#include "frontends/client/client.hpp"
#include "frontends/web/scene/css_colour.hpp"

namespace qek::web::message {

// How a player is named on the screen.
struct PlayerLabel {
  PlayerId id = kNobody;
  std::string_view name;
  bool is_me = false;

  void json_fields(auto field) const {
    field("id", id);
    field("name", name);
    field("colour", css_colour(render::player_colour(id)));
    field("isMe", is_me);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

// It is valid until the client receives another packet.
inline message::PlayerLabel label_of(const client::Client& client, PlayerId id) {
  const wire::RosterEntry* entry = client.find_in_roster(id);
  return {id, entry != nullptr ? std::string_view(entry->name) : "someone", id == client.id()};
}

}  // namespace qek::web::game
