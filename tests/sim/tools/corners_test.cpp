#include <gmock/gmock.h>

#include "sim/world/shape.hpp"
#include "tests/support/author.hpp"

namespace qek::test {
namespace {

class PushedCorners : public testing::Test {
 protected:
  const Box cube{{32, 32, 32}, {48, 48, 48}};
  Map map{edited(Node{}, RegionEdit{EditOp::build, cube, 3})};
  Author author{map};

  Shape shape_at(IVec3 point) const { return shape_of(cell_at(map.world, point)); }
};

TEST_F(PushedCorners, PushingOneCornerLeavesTheOthersAndTheMaterials) {
  ASSERT_EQ(author.ask(PushCorners{cube, 16, true, 0b0100, -48}), "");
  EXPECT_EQ(shape_at(cube.min).top, (Heights{128, 128, 80, 128}));
  EXPECT_EQ(cell_at(map.world, cube.min).faces(), all_faces(3));
}

TEST_F(PushedCorners, PullingThemBackRestoresTheSolidCube) {
  const Node before = map.world;
  for (const bool top : {true, false}) {
    const int inward = top ? -16 : 16;
    for (int notch = 0; notch < 9; ++notch) {
      author.ask(PushCorners{cube, 16, top, 0b0011, int16_t(inward)});
    }
    EXPECT_NEAR(solid_volume(map.world), 16 * 16 * 16 / 2.0, 16);
    for (int notch = 0; notch < 8; ++notch) {
      author.ask(PushCorners{cube, 16, top, 0b0011, int16_t(-inward)});
    }
    EXPECT_EQ(map.world, before);
  }
}

TEST_F(PushedCorners, AnEdgeOfASelectionMovesAlongItsWholeLengthInTheTopLayer) {
  const Box wall{{64, 32, 32}, {88, 48, 48}};
  author.ask(RegionEdit{EditOp::build, wall, 1});
  ASSERT_EQ(author.ask(PushCorners{wall, 8, true, 0b0011, -64}), "");
  for (const int x : {64, 72, 80}) {
    EXPECT_EQ(shape_at({x, 40, 32}).top, (Heights{64, 64, 128, 128}));
    EXPECT_EQ(shape_at({x, 40, 40}), Shape{});
    EXPECT_EQ(shape_at({x, 32, 32}), Shape{});
  }
}

TEST_F(PushedCorners, ASlopeCanBeDrawnOutOfAnEmptyCube) {
  const Box above{{32, 48, 32}, {48, 64, 48}};
  ASSERT_EQ(author.ask(PushCorners{above, 16, true, 0b0110, 32, 6}), "");
  EXPECT_EQ(shape_at(above.min).top, (Heights{0, 32, 32, 0}));
  EXPECT_EQ(cell_at(map.world, above.min).faces(), all_faces(6));
}

TEST_F(PushedCorners, ACubeOfSmallerShapesIsRefusedButOneOfMixedPaintIsNot) {
  author.ask(RegionEdit{EditOp::paint, {cube.min, cube.min + 2}, 5, Face::neg_x});
  EXPECT_EQ(author.ask(PushCorners{cube, 16, true, 0b0001, -16}), "");
  author.ask(RegionEdit{EditOp::carve, {cube.min, cube.min + 2}});
  const Node before = map.world;
  EXPECT_THAT(author.ask(PushCorners{cube, 16, true, 0b0001, -16}),
              testing::HasSubstr("finer grid"));
  EXPECT_EQ(map.world, before);
}

TEST_F(PushedCorners, ASmallSlopeIsOneCubeOnTheWire) {
  WorkBudget work;
  const Planned planned = author.bench.plan(PushCorners{cube, 2, true, 0b0001, -16}, map, work);
  const auto& patch = std::get<Patch>(planned.change.value());
  ASSERT_EQ(patch.cubes.size(), 1U);
  EXPECT_EQ(patch.cubes[0].cube.size, 2);
}

TEST_F(PushedCorners, ARampMayNotBeSteeperThanAPlayerCanWalk) {
  EXPECT_THAT(author.ask(BuildRamp{{{0, 0, 0}, {16, 32, 64}}, Face::pos_x}),
              testing::HasSubstr("higher than it is long"));
  EXPECT_EQ(author.ask(BuildRamp{{{0, 0, 0}, {16, 32, 64}}, Face::pos_z}), "");
}

}  // namespace
}  // namespace qek::test
