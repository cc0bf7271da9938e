#pragma once

#include <string>

#include "schemas/text.hpp"

// The limits on what players call themselves and say.
namespace qek {

inline constexpr size_t kMaxNameCharacters = 16;
inline constexpr size_t kMaxChatCharacters = 240;

// Printable, and cut to so many characters.
inline std::string fitted(std::string_view text, size_t max_characters) {
  return printable(first_characters(printable(text, text.size()), max_characters), text.size());
}

inline bool is_too_long(std::string_view text, size_t max_characters) {
  return count_characters(printable(text, text.size())) > max_characters;
}

}  // namespace qek
