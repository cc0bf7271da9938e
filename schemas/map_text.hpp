#pragma once

#include <string>
#include <string_view>

#include "schemas/result.hpp"
#include "sim/zones/zone.hpp"

// Titles and signs, as people type them.
namespace qek {

inline constexpr size_t kMaxMapTextCharacters = kMaxMapTextBytes / 4;

// Printable, with no blank at either end, so that a script gives back just what it was given.
std::string tidy_map_text(std::string_view typed);

// The same, or why it will not do. `what` names it.
Result<std::string> read_map_text(std::string_view what, std::string_view typed);

}  // namespace qek
