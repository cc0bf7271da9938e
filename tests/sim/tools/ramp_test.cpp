#include <gmock/gmock.h>

#include "sim/world/shape.hpp"
#include "tests/support/author.hpp"

namespace qek::test {
namespace {

TEST(Ramps, MayBeAsHighAsTheyAreLong) {
  Map map;
  ASSERT_EQ(Author{map}.ask(BuildRamp{{{0, 0, 0}, {32, 32, 32}}, Face::pos_x}), "");
  EXPECT_EQ(shape_of(cell_at(map.world, {0, 0, 0})).top, (Heights{0, 128, 128, 0}));
}

TEST(Ramps, RoundTheirHeightsToTheNearest) {
  Map map;
  ASSERT_EQ(Author{map}.ask(BuildRamp{{{0, 0, 0}, {48, 16, 16}}, Face::pos_x}), "");
  // A third of 128 is 42.67, and two thirds are 85.33.
  EXPECT_EQ(shape_of(cell_at(map.world, {16, 0, 0})).top, (Heights{43, 85, 85, 43}));
}

}  // namespace
}  // namespace qek::test
