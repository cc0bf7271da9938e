#include "sim/world/node.hpp"

#include <gtest/gtest.h>

#include "sim/world/edit.hpp"
#include "sim/world/ray.hpp"
#include "tests/support/slopes.hpp"

namespace qek::test {
namespace {

Node world_holding(const Node& slope) {
  return edited(Node(), Patch{{{{{64, 64, 64}, 64}, slope}}});
}

TEST(Node, TellsApartSlopesThatHaveOneHash) {
  ASSERT_EQ(low_slope().hash(), high_slope().hash());
  EXPECT_FALSE(low_slope() == high_slope());
  EXPECT_FALSE(Node::subdivided({low_slope(), high_slope()}) ==
               Node::subdivided({high_slope(), low_slope()}));
  EXPECT_TRUE(world_holding(low_slope()) == world_holding(low_slope()));
}

TEST(Node, AnEditBetweenSlopesWithOneHashReachesPatchesAndColliders) {
  const Node before = world_holding(low_slope());
  const Node after = world_holding(high_slope());
  EXPECT_EQ(patch_between(before, after).cubes.size(), 1);

  const Ray down{{120, 500, 70}, -kUp};
  Collider collider(before);
  const float old_height = cast_ray(collider, down)->point.y;
  EXPECT_GT(cast_ray(collider.follow(after), down)->point.y, old_height);
}

}  // namespace
}  // namespace qek::test
