#pragma once

#include <string>

#include "server/net/io/loop.hpp"
#include "server/net/options.hpp"
#include "server/net/protocol/gate.hpp"

namespace qek::net {

// What the server prints when it starts: where to play, and who can.
std::string welcome_text(const ServeOptions& options, const Listener& listener, const Gate& gate);

}  // namespace qek::net
