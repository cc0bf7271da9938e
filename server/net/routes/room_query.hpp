#pragma once

#include <string>
#include <string_view>

#include "server/net/protocol/http.hpp"

namespace qek::net {

// The first value of that name in the request's query, as it was sent; empty if there is none.
std::string_view query_value(const Request& request, std::string_view name);

// The room that `?room=` names, in lower case. Without it, the main room.
OrRefusal<std::string> room_asked_for(const Request& request);

}  // namespace qek::net
