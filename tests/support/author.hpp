#pragma once

#include <string>

#include "sim/tools/workbench.hpp"
#include "sim/world/query.hpp"
#include "tests/support/maps.hpp"

namespace qek::test {

// Does with a request what the host does.
struct Author {
  Map& map;
  Workbench bench;

  // The refusal, or "".
  std::string ask(const EditRequest& request) {
    WorkBudget work;
    const Planned planned = bench.plan(request, map, work);
    if (!planned.refusal.empty()) return std::string(planned.refusal);
    const Map before = map;
    if (planned.change) {
      if (const auto refusal = apply_change(map, *planned.change)) {
        return std::string(describe(*refusal));
      }
    }
    bench.commit(request, before, map);
    return "";
  }

  std::string ask(const EditRequest& first, const EditRequest& second) {
    const std::string refusal = ask(first);
    return refusal + ask(second);
  }
};

inline const Node& cell_at(const Node& world, IVec3 point) { return *leaf_at(world, point).node; }

// Every cell of the corner that random edits reach.
inline void for_each_cell(auto&& visit) {
  constexpr int kReach = 64;
  for (int z = 0; z < kReach; z += kCellSize) {
    for (int y = 0; y < kReach; y += kCellSize) {
      for (int x = 0; x < kReach; x += kCellSize) visit(IVec3(x, y, z));
    }
  }
}

}  // namespace qek::test
