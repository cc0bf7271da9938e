#include "schemas/map_text.hpp"

#include <algorithm>

#include "schemas/script_line.hpp"

namespace qek {

std::string tidy_map_text(std::string_view typed) {
  std::string text(typed);
  std::replace(text.begin(), text.end(), '\t', ' ');
  return std::string(without_outer_blanks(printable(text, text.size())));
}

Result<std::string> read_map_text(std::string_view what, std::string_view typed) {
  if (!is_utf8(typed)) return fail(what, " is not UTF-8; save the file in that encoding");
  std::string text = tidy_map_text(typed);
  if (text.empty()) return fail(what, " is missing");
  if (const size_t length = count_characters(text); length > kMaxMapTextCharacters) {
    return fail(what, " has ", length, " characters, and the limit is ", kMaxMapTextCharacters);
  }
  return text;
}

}  // namespace qek
