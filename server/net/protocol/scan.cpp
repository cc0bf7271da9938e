#include "server/net/protocol/scan.hpp"

#include <algorithm>
#include <charconv>

namespace qek::net {

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view before = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(before.size() + 1, text.size()));
  return before;
}

std::string_view without_blanks(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::vector<std::string_view> list_items(std::string_view list, char separator) {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    const std::string_view item = without_blanks(take_until(list, separator));
    if (!item.empty()) items.push_back(item);
  }
  return items;
}

std::vector<std::string_view> values_named(std::string_view pairs, char separator,
                                           std::string_view name) {
  std::vector<std::string_view> values;
  for (std::string_view pair : list_items(pairs, separator)) {
    if (take_until(pair, '=') == name) values.push_back(pair);
  }
  return values;
}

std::optional<uint16_t> parse_digits(std::string_view text, int base) {
  uint16_t number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number, base);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return number;
}

}  // namespace qek::net
