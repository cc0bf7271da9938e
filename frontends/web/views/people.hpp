#pragma once

#include "frontends/client/client.hpp"
#include "frontends/web/json.hpp"

namespace qek::web {

// As "#rrggbb", from channels between 0 and 1.
std::string css_colour(Vec3 colour);

// The fields id, name, colour and isMe: a Person of page/dom.js.
void write_person_fields(Json& json, const client::Client& client, PlayerId id);

// An object with just those fields.
void write_person(Json& json, const client::Client& client, PlayerId id);

}  // namespace qek::web
