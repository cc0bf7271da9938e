#pragma once

#include <string>
#include <vector>

#include "maps/shipped.hpp"

// The parameters of tests that run on shipped maps.
namespace qek::test {

// Goes by the script's text, which spares every test's process from building every map.
inline std::vector<std::string> shipped_names(bool with_a_start) {
  std::vector<std::string> names;
  for (const ShippedMap& map : shipped_maps()) {
    const bool has_start = map.script.find("\nstart ") != std::string_view::npos;
    if (has_start == with_a_start) names.emplace_back(map.name);
  }
  return names;
}

inline std::vector<std::string> shipped_arenas() { return shipped_names(false); }
inline std::vector<std::string> shipped_courses() { return shipped_names(true); }

}  // namespace qek::test
