#pragma once

#include <algorithm>
#include <string_view>

namespace qek::client {

// Removes what stands before the first separator, and returns it.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), first.size() + 1));
  return first;
}

}  // namespace qek::client
