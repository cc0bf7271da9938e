#pragma once

#include <cstdint>
#include <limits>

namespace qek {

// A drag across the whole world at grid 8 visits about 22,000.
inline constexpr int64_t kMaxLiveEditNodes = 65536;

// Counts the nodes that an edit or a search visits, so that every target gives up on the same ones.
// Once it is exceeded, whatever was being built is unfinished and must be dropped.
struct WorkBudget {
  int64_t limit = kMaxLiveEditNodes;
  int64_t visited = 0;

  static WorkBudget unlimited() { return {std::numeric_limits<int64_t>::max()}; }
  bool exceeded() const { return visited > limit; }
  // False if that was too many.
  bool visit(int64_t nodes = 1) { return (visited += nodes) <= limit; }
};

}  // namespace qek
