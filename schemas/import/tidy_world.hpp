#pragma once

#include "schemas/result.hpp"
#include "sim/world/node.hpp"
#include "sim/world/work.hpp"

namespace qek::importer {

// What building one world may cost: a few seconds, and a few hundred megabytes.
inline constexpr int64_t kMaxBuiltNodes = 24'000'000;

Result<> check_work(const WorkBudget& work);

// Joins the solid cubes that differ only in faces that nobody can see. Fails if the world took
// more `work` to build than it may, or is too large for a map.
Result<Node> tidy_world(const Node& world, const WorkBudget& work);

}  // namespace qek::importer
