#pragma once

#include <vector>

#include "schemas/text.hpp"

namespace qek::importer {

// "1 pad", or "3 pads".
inline std::string counted(size_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

// Adds a line such as "3 pads" and its `ending`, unless there are none.
inline void note(std::vector<std::string>& lines, size_t count, std::string_view noun,
                 std::string_view ending = {}) {
  if (count > 0) lines.push_back(concat(counted(count, noun), ending));
}

}  // namespace qek::importer
