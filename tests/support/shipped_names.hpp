#pragma once

#include <string>
#include <vector>

#include "maps/shipped.hpp"

namespace qek::test {

// The parameters of a test that runs on every shipped map.
inline std::vector<std::string> shipped_names() {
  std::vector<std::string> names;
  for (const ShippedMap& map : shipped_maps()) names.emplace_back(map.name);
  return names;
}

}  // namespace qek::test
