#include "frontends/web/views/people.hpp"

#include <cmath>

#include "frontends/render/palette.hpp"

namespace qek::web {

std::string css_colour(Vec3 colour) {
  constexpr float kFull = 255;
  std::string text = "#";
  for (int channel = 0; channel < 3; ++channel) {
    append_hex(text, static_cast<uint8_t>(std::lround(colour[channel] * kFull)));
  }
  return text;
}

void write_person_fields(Json& json, const client::Client& client, PlayerId id) {
  const wire::RosterEntry* entry = client.find_in_roster(id);
  json.field("id", id);
  json.field("name", entry != nullptr ? std::string_view(entry->name) : "someone");
  json.field("colour", css_colour(player_colour(id)));
  json.field("isMe", id == client.id());
}

void write_person(Json& json, const client::Client& client, PlayerId id) {
  json.object([&] { write_person_fields(json, client, id); });
}

}  // namespace qek::web
