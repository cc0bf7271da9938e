#pragma once

#include <string_view>

#include "server/net/io/connection.hpp"
#include "server/net/rooms/rooms.hpp"

namespace qek::net {

// `/admin?room=NAME&line=COMMAND` runs a console command with the owner's rights. Its bearer must
// be the secret of the admin file, and nothing else will do. A command's error is a 400.
Answer answer_admin(const Request& request, std::string_view secret, Loop& front, Rooms& rooms);

}  // namespace qek::net
