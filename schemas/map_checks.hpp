#pragma once

#include <string>
#include <vector>

#include "schemas/result.hpp"
#include "sim/map.hpp"

// What the simulation accepts, but a person is unlikely to have meant.
namespace qek {

// Whether a person may set the rule to this value.
Result<> check_typed_rule(const RuleInfo& rule, float value);

// A sentence for each kind of slip in a well-formed map, such as a spawn point inside a wall.
std::vector<std::string> warnings_about(const Map& map);

}  // namespace qek
