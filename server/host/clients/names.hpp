#pragma once

#include "server/host/match.hpp"

namespace qek::host {

// Gives the session this name, made printable and cut to length, with a number after it if it looks
// like another player's. The client is told of any such change. A blank name is refused.
Result<> rename(Match& match, Session& session, std::string_view name);

// For when the session's name may have become a staff member's.
void give_up_reserved_name(Match& match, Session& session);

// The name, with a number after it if it looks like that of any other player, or of any other staff
// member, present or not. `owner` is null for a bot.
std::string distinct_name(const Match& match, const std::string& name, const Session* owner);

}  // namespace qek::host
