#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Takes apart the text of URLs and headers.
namespace qek::net {

// Removes and returns the text before the first separator, which is dropped; or all of it.
std::string_view take_until(std::string_view& text, char separator);

std::string_view without_blanks(std::string_view text);

// The items of a list, without the blanks around them and without empty ones.
std::vector<std::string_view> list_items(std::string_view list, char separator);

// The values of one name among `name=value` pairs, as in a query or a Cookie header.
std::vector<std::string_view> values_named(std::string_view pairs, char separator,
                                           std::string_view name);

// Digits and nothing else.
std::optional<uint16_t> parse_digits(std::string_view text, int base = 10);

}  // namespace qek::net
