#pragma once

#include <filesystem>
#include <string>

#include "schemas/result.hpp"
#include "server/net/io/loop.hpp"
#include "server/net/options.hpp"
#include "server/net/protocol/gate.hpp"

namespace qek::net {

// The secret of a private server's link. It is kept in a file, so that links outlive a restart.
Result<std::string> load_invite(const std::filesystem::path& maps_folder);

// What the server prints when it starts: where to play, and who can.
std::string welcome_text(const ServeOptions& options, const Listener& listener, const Gate& gate);

}  // namespace qek::net
