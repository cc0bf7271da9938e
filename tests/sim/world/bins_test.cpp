#include "sim/world/bins.hpp"

#include <future>

#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

std::vector<Piece> pieces_in(const Node& world, const Box& box) {
  std::vector<Piece> pieces;
  Bins::of(world).for_each_piece(box, [&](const Piece& piece) { pieces.push_back(piece); });
  return pieces;
}

int64_t volume_within(const Box& box, const Box& range) {
  const IVec3 size = box.intersection(range).size();
  return int64_t{size.x} * size.y * size.z;
}

Node with_any_small_boxes(Node world) {
  for (int boxes = any_int(0, 40); boxes > 0; --boxes) {
    const IVec3 min = any_point(0, 64);
    world =
        with_box(world, min, min + any_point(1, 12), any_bool() ? EditOp::build : EditOp::carve);
  }
  return world;
}

TEST(Bins, GiveEachPartOfTheWorldOnce) {
  check_property(40, [] {
    const Node world = with_any_small_boxes(any_cluttered_world(true));
    const IVec3 min = any_point(0, 60);
    const Box range{min, min + any_point(1, 200)};
    int64_t volume = 0;
    for_each_leaf(world, range, [&](const Node&, const Cube& cube) {
      volume += volume_within(cube.box(), range);
    });
    for (const Piece& piece : pieces_in(world, range)) {
      RC_ASSERT(piece.box().overlaps(range));
      volume -= volume_within(piece.box(), range);
      int64_t filled = 0;
      for_each_leaf(world, piece.box(), [&](const Node& leaf, const Cube& cube) {
        RC_ASSERT(Piece(leaf, cube).corners() == piece.corners());
        filled += volume_within(cube.box(), piece.box());
      });
      RC_ASSERT(filled == volume_within(piece.box(), piece.box()));
    }
    RC_ASSERT(volume == 0);
  });
}

TEST(Bins, DependOnTheWorldAloneAndNotOnThoseBefore) {
  check_property(20, [] {
    const Node first = any_cluttered_world(true);
    for (const Node& world : {first, with_any_small_boxes(first), first, Node()}) {
      const auto look = [&] {
        const Bins& bins = Bins::of(world);
        return std::tuple(pieces_in(world, Cube{}.box()), xyz(bins.min()), xyz(bins.max()));
      };
      RC_ASSERT(look() == std::async(std::launch::async, look).get());
    }
  });
}

TEST(Bins, FollowALargeCubeThatIsSplitAndJoinedAgain) {
  const Box cube{{0, 0, 0}, {64, 64, 64}};
  const Box far_corner{{62, 62, 62}, {64, 64, 64}};
  const Node whole = with_box({}, cube.min, cube.max);
  const Node chipped = with_box(whole, {0, 0, 0}, {2, 2, 2}, EditOp::carve);
  EXPECT_EQ(pieces_in(whole, far_corner).at(0).box(), cube);
  EXPECT_EQ(pieces_in(chipped, far_corner).at(0).box(), (Box{{32, 32, 32}, cube.max}));
  EXPECT_EQ(pieces_in(whole, far_corner).at(0).box(), cube);
}

TEST(Bins, StayRightWhenTheySweepOutStalePieces) {
  const Box all{{0, 0, 0}, {512, 512, 512}};
  const Node full = with_box({}, all.min, all.max);
  const Node chipped = with_box(full, {0, 0, 0}, {2, 2, 2}, EditOp::carve);
  for (int round = 0; round < 4; ++round) {
    EXPECT_EQ(pieces_in(full, all).size(), 1U);
    EXPECT_EQ(pieces_in(chipped, all).size(), 5U * 7 + 3);
  }
}

}  // namespace
}  // namespace qek::test
