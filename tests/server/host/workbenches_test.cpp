#include "server/host/editing/workbenches.hpp"

#include <gtest/gtest.h>

namespace qek::host {
namespace {

void copy_everything(Workbench& workbench, const Map& map) {
  workbench.commit(Copy{Cube{}.box()}, map, map);
}

TEST(Workbenches, PastTheCountTheOneIdleLongestIsForgotten) {
  Workbenches benches;
  for (uint64_t identity = 0; identity < Workbenches::kMaxCount; ++identity) {
    copy_everything(benches.of(identity), {});
  }
  benches.of(0);
  benches.of(Workbenches::kMaxCount);
  EXPECT_TRUE(benches.of(0).clipboard());
  EXPECT_TRUE(benches.of(2).clipboard());
  EXPECT_FALSE(benches.of(1).clipboard());
}

TEST(Workbenches, ManyIdentitiesCannotEachHoldAHugeMap) {
  Map map{Node::subdivided({Node::solid(all_faces(1))})};
  while (map.world.cmap_bytes() < kMaxCmapBytes / 2) {
    const Node part = map.world;
    map.world = Node::subdivided({part, part, part, part, part, part, part, part});
  }
  const uint64_t fitting = Workbenches::kMaxBytes / map.world.cmap_bytes();
  Workbenches benches;
  for (uint64_t identity = 0; identity <= fitting; ++identity) {
    copy_everything(benches.of(identity), map);
  }
  EXPECT_TRUE(benches.of(1).clipboard());
  EXPECT_FALSE(benches.of(0).clipboard());
}

}  // namespace
}  // namespace qek::host
