#include <gmock/gmock.h>

#include "tests/support/author.hpp"

namespace qek::test {
namespace {

TEST(Undo, DoesNotCutItsHalfOutOfSomeoneElsesSlope) {
  const Box cube{{0, 0, 0}, {16, 16, 16}};
  Map map;
  Author mine{map};
  ASSERT_EQ(mine.ask(RegionEdit{EditOp::build, {cube.min, {8, 16, 16}}, 1}), "");
  ASSERT_EQ(
      Author{map}.ask(RegionEdit{EditOp::build, cube, 1}, PushCorners{cube, 16, true, 1, -16}), "");
  const Node theirs = map.world;
  mine.ask(Undo{});
  EXPECT_EQ(map.world, theirs);
}

}  // namespace
}  // namespace qek::test
