#pragma once

#include <string>
#include <vector>

#include "replay/value.hpp"

namespace qek::replay {

inline constexpr std::string_view kMatchEntity = "match";

// A value with no children, or a world, and where in its tree it is.
struct Leaf {
  std::string entity;  // such as "match", "map", "player 3" or "player 3 rocket 120"
  std::string field;   // such as "body.velocity.x"
  const Value* value = nullptr;
};

// Every leaf, with those of one entity together. `entity` names the root's.
std::vector<Leaf> leaves_of(const Value& root, std::string_view entity = kMatchEntity);

// A leaf as people read it. A world shows its hash.
std::string leaf_text(const Value& value);

struct InspectedField {
  std::string entity;
  std::string field;
  std::string value;
};

// Every listed field of a state, as text.
std::vector<InspectedField> inspect(const State& state);

}  // namespace qek::replay
