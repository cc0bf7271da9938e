#pragma once

#include <string>
#include <string_view>

#include "server/net/protocol/http.hpp"

namespace qek::net {

// The first value of that name in the request's query, percent-decoded if it can be; empty if there
// is none.
std::string query_value(const Request& request, std::string_view name);

// The room that `?room=` names, in lower case. Without it, the main room.
OrRefusal<std::string> room_asked_for(const Request& request);

}  // namespace qek::net
