#pragma once

#include "server/net/fleet/membership.hpp"
#include "server/net/io/connection.hpp"

namespace qek::net {

// Names a server as HOST:PORT, for the router.
inline constexpr std::string_view kServerHeader = "Qek-Server";

// 421, which has the router ask that server instead.
Response misdirected(const std::string& address);

// Gives `answer` once this server holds the room, or else sends the request on. With no fleet it
// does so at once. If the claim fails it does so too, and entering the room then says why.
Answer at_holder(Membership* fleet, const std::string& room, Answer answer);

// `/route?room=NAME` tells the router where to send a socket, and the page for how long the room
// has been on its server. It never refuses, since the router would turn that into an error.
Response answer_route(const Membership& fleet, const Request& request, bool is_invited);

}  // namespace qek::net
