#include <gmock/gmock.h>

#include "sim/world/ray.hpp"
#include "tests/support/author.hpp"
#include "tests/support/requests.hpp"

namespace qek::test {
namespace {

// Solid cubes only, with their faces painted differently.
Map any_blocky_map() {
  Map map;
  for (int edits = any_int(12, 30); edits > 0; --edits) {
    const Box box = any_corner_box();
    const auto op = edits % 5 == 0 ? EditOp::carve : EditOp::build;
    map.world = edited(map.world, {op, {box.min / 2, box.max}, uint8_t(edits % 8)});
    map.world = edited(map.world, {EditOp::paint, box, 9, Face(any_int(0, 5))});
  }
  return map;
}

// The model: a box of cells, turned and mirrored one cell at a time.
struct Cells {
  IVec3 size;
  std::vector<std::pair<IVec3, Node>> cells;

  Cells(const Node& world, const Box& box) : size(box.size()) {
    for_each_cell([&](IVec3 at) {
      if (box.contains({at, at + kCellSize})) cells.emplace_back(at - box.min, cell_at(world, at));
    });
  }

  void mirror(int axis) {
    for (auto& [at, node] : cells) {
      at[axis] = size[axis] - kCellSize - at[axis];
      if (node.is_empty()) continue;
      Faces faces = node.faces();
      std::swap(faces[2 * axis], faces[2 * axis + 1]);
      node = Node::solid(faces);
    }
  }

  // Clockwise from above: +x goes to +z, and +z to -x.
  void turn() {
    for (auto& [at, node] : cells) {
      at = {size.z - kCellSize - at.z, at.y, at.x};
      if (node.is_empty()) continue;
      const Faces was = node.faces();
      node = Node::solid({was[5], was[4], was[2], was[3], was[0], was[1]});
    }
    std::swap(size.x, size.z);
  }

  Node set_down(const Node& world, IVec3 min, Air air) const {
    Patch patch;
    for (const auto& [at, node] : cells) {
      const Cube cube{min + at, kCellSize};
      if (cube.is_aligned() && (air == Air::carves || !node.is_empty())) {
        patch.cubes.push_back({cube, node});
      }
    }
    return edited(world, patch);
  }
};

TEST(Blocks, APasteAgreesWithMovingEachCell) {
  check_property(40, [] {
    Map map = any_blocky_map();
    Author author{map};
    const Box box = touched_cells(any_corner_box());
    Cells model(map.world, box);
    RC_ASSERT(author.ask(Copy{box}).empty());
    author.ask(RegionEdit{EditOp::carve, any_corner_box()});  // the clipboard does not follow

    const Paste paste{any_cell_corner(-3, 24), any_bool(), uint8_t(any_int(0, 3))};
    if (paste.mirrored) model.mirror(0);
    for (int i = 0; i < paste.quarter_turns; ++i) model.turn();
    const Node expected = model.set_down(map.world, paste.min, Air::carves);
    RC_ASSERT(author.ask(paste).empty());
    RC_ASSERT(map.world.hash() == expected.hash());
  });
}

TEST(Blocks, RotatingAndMirroringAgreeWithMovingEachCell) {
  check_property(30, [] {
    Map map = any_blocky_map();
    Author author{map};
    const Box box = any_square_box();
    const int axis = any_int(0, 2);
    Cells model(map.world, box);
    model.turn();
    model.mirror(axis);
    const Node expected = model.set_down(map.world, box.min, Air::carves);
    RC_ASSERT(author.ask(Rotate{box, 1}, Mirror{box, uint8_t(axis)}).empty());
    RC_ASSERT(map.world.hash() == expected.hash());
  });
}

TEST(Blocks, PullingAndSlidingCarryNoAir) {
  check_property(30, [] {
    Map map = any_blocky_map();
    Author author{map};
    const Box box = touched_cells(any_corner_box());
    const Face face = face_on(any_int(0, 2), true);
    const Cells model(map.world, box);
    Node expected =
        model.set_down(map.world, box.min + normal_of(face) * box.size(), Air::is_ignored);
    RC_ASSERT(author.ask(Pull{box, face}).empty());
    RC_ASSERT(map.world.hash() == expected.hash());

    const IVec3 offset = any_cell_corner(0, 5);
    expected =
        model.set_down(edited(map.world, {EditOp::carve, box}), box.min + offset, Air::is_ignored);
    RC_ASSERT(author.ask(Slide{box, offset}).empty());
    RC_ASSERT(map.world.hash() == expected.hash());
  });
}

TEST(Blocks, FourRotationsAndTwoMirrorsChangeNothingSlopesIncluded) {
  check_property(100, [] {
    Map map = any_blocky_map();
    Author author{map};
    for (int pushes = 0; pushes < 12; ++pushes) {
      author.ask(PushCorners{any_corner_box(), 4, any_bool(), uint8_t(any_int(1, 15)),
                             int16_t(16 * any_int(-8, 8))});
    }
    const Box any = any_square_box();
    const Box box{any.min / 4 * 4, any.min / 4 * 4 + any.size() * 2};
    const uint64_t before = map.world.hash();
    for (int turns = 0; turns < 4; ++turns) RC_ASSERT(author.ask(Rotate{box, 1}).empty());
    RC_ASSERT(map.world.hash() == before);
    const Mirror mirror{box, uint8_t(any_int(0, 2))};
    RC_ASSERT(author.ask(mirror, mirror).empty());
    RC_ASSERT(map.world.hash() == before);
  });
}

float ground_at(const Node& world, float x, float z) {
  return cast_ray(world, {{x, 1000, z}, -kUp}).value().point.y;
}

TEST(Blocks, ARampKeepsItsShapeWhenTurnedOrPastedOffItsGrid) {
  Map map;
  Author author{map};
  const Box box{{64, 64, 64}, {128, 96, 128}};
  ASSERT_EQ(author.ask(BuildRamp{box, Face::pos_x, 1}), "");
  ASSERT_EQ(author.ask(Rotate{box, 1}), "");
  EXPECT_NEAR(ground_at(map.world, 70, 113), 64 + 24.5, 0.01);

  ASSERT_EQ(author.ask(Copy{box}, Paste{{202, 102, 206}}), "");
  EXPECT_NEAR(ground_at(map.world, 209, 206 + 49), 102 + 24.5, 0.01);
  EXPECT_DOUBLE_EQ(solid_volume(map.world), 64 * 32 * 64);
}

TEST(Blocks, AHillsideOfARampCanBeMovedByGridEight) {
  Map map;
  Author author{map};
  const Box box{{0, 128, 0}, {256, 256, 256}};
  ASSERT_EQ(author.ask(BuildRamp{box, Face::pos_x, 1}, Slide{box, {8, 0, 0}}), "");
  EXPECT_NEAR(ground_at(map.world, 8 + 101, 99), 128 + 50.5, 0.01);
}

TEST(Blocks, AWholeArenaCanBeCopiedAtGridEight) {
  Map map;
  Author author{map};
  author.ask(RegionEdit{EditOp::build, {{0, 0, 0}, {256, 128, 256}}, 1});
  author.ask(RegionEdit{EditOp::carve, {{16, 16, 16}, {240, 128, 240}}});
  const double volume = solid_volume(map.world);
  EXPECT_EQ(author.ask(Copy{{{0, 0, 0}, {256, 128, 256}}}, Paste{{264, 8, 296}, true, 1}), "");
  EXPECT_EQ(solid_volume(map.world), 2 * volume);
}

TEST(Blocks, PaintingASelectionCoversEveryFaceAndFillsNothing) {
  Map map;
  Author author{map};
  author.ask(RegionEdit{EditOp::build, {{8, 8, 8}, {24, 16, 16}}, 1});
  ASSERT_EQ(author.ask(PaintAll{{{0, 0, 0}, {16, 64, 64}}, 5}), "");
  EXPECT_EQ(cell_at(map.world, {8, 8, 8}).faces(), all_faces(5));
  EXPECT_EQ(cell_at(map.world, {16, 8, 8}).faces(), all_faces(1));
  EXPECT_EQ(solid_volume(map.world), 16 * 8 * 8);
}

}  // namespace
}  // namespace qek::test
