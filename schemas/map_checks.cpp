#include "schemas/map_checks.hpp"

#include <cmath>

#include "sim/world/sweep.hpp"

namespace qek {

Result<> check_typed_rule(const RuleInfo& rule, float value) {
  if (!rule.allows(value)) return fail(rule.name, " must be from ", rule.min, " to ", rule.max);
  if (is_a_count(rule) && std::floor(value) != value) {
    return fail(rule.name, " must be a whole number, not ", value);
  }
  return {};
}

std::vector<std::string> warnings_about(const Map& map) {
  std::vector<std::string> warnings;
  for (const RuleInfo& rule : kRules) {
    const Result<> checked = check_typed_rule(rule, map.rules.*rule.member);
    if (!checked) warnings.push_back(checked.error());
  }
  Collider collider(map.world);
  std::vector<Vec3> buried;
  for (const SpawnPoint& spawn : map.spawns) {
    const Vec3 feet = glm::clamp(spawn.position, kLowestPosition, kHighestPosition);
    if (!is_free(collider, feet)) buried.push_back(spawn.position);
  }
  if (buried.empty()) return warnings;
  const std::string others =
      buried.size() > 1 ? concat(", as at ", buried.size() - 1, " more") : "";
  warnings.push_back(concat("a player at the spawn point ", buried[0].x, ' ', buried[0].y, ' ',
                            buried[0].z, " would be inside solid", others,
                            ", and so spawns at the nearest free spot"));
  return warnings;
}

}  // namespace qek
