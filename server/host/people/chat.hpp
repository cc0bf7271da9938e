#pragma once

#include "server/host/match.hpp"

namespace qek::host {

// To everyone in the room who does not ignore the speaker. An answer is only for a shell.
Result<std::string> say(Match& match, Session& speaker, std::string_view words);

}  // namespace qek::host
