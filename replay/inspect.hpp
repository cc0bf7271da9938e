#pragma once

#include <string>
#include <vector>

#include "sim/state.hpp"

namespace qek::replay {

// One field of a state, as text.
struct InspectedField {
  std::string entity;  // such as "match", "map", "player 3" or "player 3 rocket 120"
  std::string field;   // such as "body.velocity.x"
  std::string value;
};

// Every listed field, with those of one entity together.
std::vector<InspectedField> inspect(const State& state);

}  // namespace qek::replay
