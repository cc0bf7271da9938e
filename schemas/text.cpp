#include "schemas/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace qek {
namespace {

struct Character {
  char32_t code = 0;
  size_t bytes = 0;
};

std::optional<Character> first_character(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return Character{lead, 1};
  const size_t bytes = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (lead < 0xC0 || lead > 0xF4 || bytes > text.size()) return std::nullopt;
  char32_t code = lead & (0x7FU >> bytes);
  for (size_t i = 1; i < bytes; ++i) {
    const auto next = static_cast<uint8_t>(text[i]);
    if ((next & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kLeastCodeForLength{0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastCodeForLength[bytes] || code > 0x10FFFF || is_surrogate) return std::nullopt;
  return Character{code, bytes};
}

// Line breaks, terminal escapes and direction overrides let one user's text pose as another's.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool starts_character(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) != 0x80; }

}  // namespace

std::string format_hex(uint64_t value, int digits) {
  std::string text(digits, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, value /= 16) {
    *digit = "0123456789abcdef"[value % 16];
  }
  return text;
}

std::string format_hash(uint64_t hash) { return format_hex(hash, 16); }

std::optional<uint64_t> parse_hash(std::string_view text) {
  uint64_t hash = 0;
  std::from_chars(text.data(), text.data() + text.size(), hash, 16);
  if (format_hash(hash) != text) return std::nullopt;
  return hash;
}

std::string format_time(uint32_t milliseconds) {
  const auto padded = [](uint32_t number, uint32_t limit) {
    return concat(limit + number).substr(1);
  };
  return concat(milliseconds / 60'000, ':', padded(milliseconds / 1000 % 60, 100), '.',
                padded(milliseconds % 1000, 1000));
}

bool has_decimal_comma(std::string_view word) {
  if (word.ends_with(',')) word.remove_suffix(1);
  const size_t comma = word.find(',');
  if (comma == std::string_view::npos || word.find('.') != std::string_view::npos) return false;
  return parse_number(concat(word.substr(0, comma), '.', word.substr(comma + 1))).has_value() &&
         comma > 0 && comma + 1 < word.size();
}

std::string describe_decimal_comma(std::string_view word) {
  return in_quotes(word) +
         " looks like a number with a decimal comma; write a point for a fraction, or a space "
         "between two numbers";
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const auto character = first_character(text);
    if (!character) return false;
    text.remove_prefix(character->bytes);
  }
  return true;
}

std::string printable(std::string_view text, size_t max_bytes) {
  std::string kept;
  while (!text.empty()) {
    const auto character = first_character(text);
    const size_t bytes = character ? character->bytes : 1;
    if (character && !is_control(character->code) && (character->code != ' ' || !kept.empty())) {
      if (kept.size() + bytes > max_bytes) break;
      kept += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  kept.erase(kept.find_last_not_of(' ') + 1);
  return kept;
}

size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

std::string_view first_characters(std::string_view text, size_t count) {
  for (size_t end = 0; end < text.size(); ++end) {
    if (starts_character(text[end]) && count-- == 0) return text.substr(0, end);
  }
  return text;
}

std::string isolated(std::string_view name) {
  constexpr uint8_t kLeadByteOfHebrew = 0xD6;  // the first script that runs from right to left
  const auto may_be_reversed = [](uint8_t byte) { return byte >= kLeadByteOfHebrew; };
  if (std::none_of(name.begin(), name.end(), may_be_reversed)) return std::string(name);
  constexpr std::array kMarks{'\xE2', '\x81', '\xA8', '\xE2', '\x81', '\xA9'};  // U+2068, U+2069
  return concat(std::string_view(kMarks.data(), 3), name, std::string_view(&kMarks[3], 3));
}

std::string in_quotes(std::string_view text) {
  constexpr size_t kShownBytes = 64;
  return concat('\'', printable(text, kShownBytes), text.size() > kShownBytes ? "...'" : "'");
}

}  // namespace qek
