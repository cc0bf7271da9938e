#include "sim/world/node_disposal.hpp"

#include <gtest/gtest.h>

#include "sim/world/edit.hpp"

namespace qek {
namespace {

TEST(NodeDisposal, TakesALargeTreeFromItsLastOwnerOnly) {
  Node large = edited(Node(), RegionEdit{EditOp::build, {IVec3(2), IVec3(62)}});
  const uint64_t hash = large.hash();
  std::vector<Node> taken;  // it outlives the disposal
  NodeDisposal disposal;
  Node copy = large;
  large = {};
  EXPECT_TRUE(disposal.take().empty());
  copy = {};
  taken = disposal.take();
  ASSERT_EQ(taken.size(), 1U);
  EXPECT_EQ(taken[0].hash(), hash);
}

}  // namespace
}  // namespace qek
