#include <gmock/gmock.h>

#include "tests/support/table.hpp"

// Limits that a recording cannot reach, because its reader refuses what is past them or because it
// would be too large.
namespace qek::test {
namespace {

// Fills a cube of `size` down to its cells. The subtrees are shared, so it takes little memory.
Node finest_sponge(int size) {
  if (size == kCellSize) return Node::solid({});
  const Node part = finest_sponge(size / 2);
  return Node::subdivided({part, part, part, part, part, part, part, size == 4 ? Node() : part});
}

TEST(WellFormed, AWorldMayGrowUntilItsFileWithItsHeaderIs32MiB) {
  Map map;
  for (Cube cube; cube.size > kCellSize; cube = cube.child(7)) {
    for (int child = 0; child < 7; ++child) {
      const int size = cube.size / 2;
      const Patch patch{{{cube.child(child), finest_sponge(size)}}};
      const bool fits = edited(map.world, patch).cmap_bytes() + kCmapHeaderBytes <= 32 << 20;
      WorkBudget work = WorkBudget::unlimited();
      ASSERT_EQ(apply_change(map, patch, work) == std::nullopt, fits) << size;
    }
  }
  EXPECT_GT(map.world.cmap_bytes(), kMaxCmapBytes - 2 * kCmapHeaderBytes);
}

TEST(WellFormed, AStatesPlayersHaveRisingIds) {
  Table table;
  table.add({100, 16, 100});
  table.add({200, 16, 100});
  ASSERT_TRUE(is_well_formed(table.state));
  for (const PlayerId first : {0, 2, 3}) {
    table.state.players[0].id = first;
    EXPECT_FALSE(is_well_formed(table.state)) << int{first};
  }
}

}  // namespace
}  // namespace qek::test
