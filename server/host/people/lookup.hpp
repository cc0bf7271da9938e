#pragma once

#include "server/host/match.hpp"

namespace qek::host {

// How the error starts when nobody fits.
inline constexpr std::string_view kNoSuchPlayer = "no player is called ";

// Whom a command means.
struct Named {
  std::string identity;
  std::string handle;
  std::string name;
  uint64_t author = 0;
  Session* session = nullptr;  // in this room
  std::string_view rest;       // what follows the name
};

// Whom a command may mean, besides those in the room.
enum class Reach : uint8_t { present, known };

// Finds the person whom the text starts with: by handle, by player id, or by name, which may be in
// double quotes. A name may hold spaces, so the longest that fits counts. Someone in the room comes
// before anyone of that name who has left.
Result<Named> find_person(Match& match, const people::Actor& asker, std::string_view text,
                          Reach reach);
// The same, for a text that holds nothing else.
Result<Named> find_only_person(Match& match, const people::Actor& asker, std::string_view text,
                               Reach reach);

std::string_view without_quotes(std::string_view text);

}  // namespace qek::host
