#pragma once

#include <vector>

#include "schemas/result.hpp"
#include "sim/world/space.hpp"

namespace qek::cli {

// What follows --box: six whole numbers, with spaces or commas between them.
Result<Box> parse_box(const std::vector<std::string>& words, int least, int most);

}  // namespace qek::cli
