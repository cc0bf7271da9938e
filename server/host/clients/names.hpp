#pragma once

#include "server/host/match.hpp"

namespace qek::host {

// Gives the session this name, made printable and cut to length, with a number after it if it looks
// like another player's. The client is told of any such change. A blank name is refused.
Result<> rename(Match& match, Session& session, std::string_view name);

// The name, with a number after it if it looks like that of any player but `owner`.
std::string distinct_name(const Match& match, const std::string& name, PlayerId owner);

}  // namespace qek::host
