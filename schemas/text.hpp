#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

// Text helpers for code that also runs in the page, where a formatting library is too heavy.
namespace qek {

// The shortest plain decimal that reads back as the same float.
std::string format_number(float value);

// A time on a race's clock, such as 1:03.500.
std::string format_time(uint32_t milliseconds);

// The last `digits` hexadecimal digits, in lower case.
std::string format_hex(uint64_t value, int digits);

// Sixteen hexadecimal digits.
std::string format_hash(uint64_t hash);

// What format_hash wrote, and nothing else.
std::optional<uint64_t> parse_hash(std::string_view text);

// A finite decimal number, such as -12, .5 or 1e3, and nothing else.
std::optional<double> parse_number(std::string_view text);

// Whether the word is a number such as 2,5 or 1,000, whose comma could mean several things.
bool has_decimal_comma(std::string_view word);
std::string describe_decimal_comma(std::string_view word);

std::string to_lower(std::string_view text);  // ASCII letters only

bool is_utf8(std::string_view text);

// Makes a user's text safe to show and to log: valid UTF-8 with no control or direction-changing
// characters and no space at either end, cut between characters to at most `max_bytes`.
std::string printable(std::string_view text, size_t max_bytes);

// Characters are Unicode's code points. The text is valid UTF-8.
size_t count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, size_t count);

// A name, marked so that a right-to-left script in it cannot reorder the sentence around it.
std::string isolated(std::string_view name);

// A user's text as messages show it: printable, shortened, and in single quotes.
std::string in_quotes(std::string_view text);

// Joins strings and numbers.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      text += format_number(static_cast<float>(part));
    } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

}  // namespace qek
