#include "sim/world/edit.hpp"

#include <map>

#include "sim/map.hpp"
#include "sim/random.hpp"
#include "sim/world/split.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

// One entry for each filled cell.
using Voxels = std::map<std::array<int, 3>, Faces>;

void edit_voxels(Voxels& voxels, const RegionEdit& edit) {
  const IVec3 min = glm::max(edit.box.min, 0);
  const IVec3 max = edit.box.max;
  if (Box{min, max}.empty()) return;
  for (int x = min.x / 2 * 2; x < max.x; x += 2) {
    for (int y = min.y / 2 * 2; y < max.y; y += 2) {
      for (int z = min.z / 2 * 2; z < max.z; z += 2) {
        if (edit.op == EditOp::carve) voxels.erase({x, y, z});
        if (edit.op == EditOp::build) voxels[{x, y, z}] = all_faces(edit.material);
        if (edit.op == EditOp::paint && voxels.contains({x, y, z})) {
          voxels[{x, y, z}][static_cast<int>(edit.face)] = edit.material;
        }
      }
    }
  }
}

RegionEdit any_small_edit() {
  const IVec3 min = any_point(-3, 12);
  return {EditOp(std::max(any_int(0, 3), 1) % 3),
          {min, min + any_point(0, 10)},
          static_cast<uint8_t>(any_int(0, 2)),
          Face(any_int(0, 5))};
}

TEST(Edits, AgreeWithAVoxelModelWhateverTheirHistory) {
  check_property(150, [] {
    Node world;
    Voxels voxels;
    for (int edits = any_int(1, 12); edits > 0; --edits) {
      const RegionEdit edit = any_small_edit();
      world = edited(world, edit);
      edit_voxels(voxels, edit);
    }
    Patch cells;
    for (const auto& [at, faces] : voxels) {
      cells.cubes.push_back({{{at[0], at[1], at[2]}, kCellSize}, Node::solid(faces)});
      RC_ASSERT(leaf_at(world, {at[0], at[1], at[2]}).node->faces() == faces);
    }
    RC_ASSERT(solid_volume(world) == 8.0 * static_cast<double>(voxels.size()));
    const Node rebuilt = edited(Node(), cells);
    RC_ASSERT(rebuilt.hash() == world.hash());
    RC_ASSERT(rebuilt.cmap_bytes() == world.cmap_bytes());
  });
}

TEST(Edits, MergeEqualSiblingsAllTheWayUp) {
  const Node half = with_box({}, {0, 0, 0}, {512, 1024, 1024});
  EXPECT_EQ(with_box(half, {512, 0, 0}, {5000, 5000, 5000}).type(), NodeType::solid);
  EXPECT_TRUE(with_box(half, {0, 0, 0}, {511, 1024, 1024}, EditOp::carve).is_empty());
}

TEST(Edits, LeaveTheOlderWorldAsItWas) {
  const Node before = with_box({}, {0, 0, 0}, {64, 64, 64});
  const Node after = with_box(before, {2, 2, 2}, {4, 4, 4}, EditOp::carve);
  EXPECT_EQ(solid_volume(before), 64 * 64 * 64);
  EXPECT_EQ(solid_volume(after), 64 * 64 * 64 - 8);
  EXPECT_EQ(differing_box(before, after), (Box{{2, 2, 2}, {4, 4, 4}}));
}

TEST(Patches, TurnOneWorldIntoAnother) {
  check_property(40, [] {
    const Node before = any_cluttered_world(true);
    const Node after = any_bool() ? any_cluttered_world(true) : edited(before, any_small_edit());
    const Patch patch = patch_between(before, after);
    RC_ASSERT(is_well_formed(patch));
    RC_ASSERT(edited(before, patch).hash() == after.hash());
  });
}

TEST(MapChanges, AllowADragAcrossTheWorldAndItsUndoAtGrid8) {
  Map map;
  EXPECT_EQ(apply_change(map, RegionEdit{EditOp::build, {{0, 24, 0}, {1024, 32, 1024}}}),
            std::nullopt);
  const Node slab = map.world;
  EXPECT_EQ(apply_change(map, patch_between(slab, {})), std::nullopt);
  EXPECT_EQ(apply_change(map, patch_between({}, slab)), std::nullopt);
  EXPECT_EQ(solid_volume(map.world), 1024.0 * 1024 * 8);
}

TEST(MapChanges, RefuseTooMuchWorkAndChangeNothing) {
  Map map;
  EXPECT_EQ(apply_change(map, RegionEdit{EditOp::build, {{2, 2, 2}, {1022, 1022, 1022}}}),
            Refusal::too_much_work);
  EXPECT_EQ(map, Map{});
}

TEST(MapChanges, RefuseAMapPast32MiB) {
  // Shared subtrees make a huge map out of a few nodes.
  Node sponge = Node::subdivided({Node::solid({})});
  for (int level = 0; level < 7; ++level) {
    sponge = Node::subdivided({sponge, sponge, sponge, sponge, sponge, sponge, sponge, sponge});
  }
  Map map;
  WorkBudget work = WorkBudget::unlimited();
  EXPECT_EQ(apply_change(map, Patch{{{{{0, 0, 0}, 512}, sponge}}}, work), std::nullopt);
  EXPECT_EQ(apply_change(map, Patch{{{{{512, 0, 0}, 512}, sponge}}}, work), Refusal::map_too_large);
}

TEST(MapChanges, RefuseValuesOutOfRange) {
  const Node divided = Node::subdivided({Node::solid({})});
  const std::vector<MapChange> changes{RegionEdit{EditOp(3)},
                                       RegionEdit{EditOp::paint, {}, 0, Face(6)},
                                       Patch{{{{{1, 0, 0}, 2}, {}}}},
                                       Patch{{{{{0, 0, 0}, 6}, {}}}},
                                       Patch{{{{{1024, 0, 0}, 2}, {}}}},
                                       Patch{{{{{0, 0, 0}, 2}, divided}}},
                                       SetRule{200, 1},
                                       SetRule{0, NAN},
                                       SetSpawns{{{{0, -1, 0}}}}};
  Map map;
  for (const MapChange& change : changes) EXPECT_EQ(apply_change(map, change), Refusal::malformed);
}

TEST(Shapes, ClampCornersIntoTheCubeAndTopsOntoBottoms) {
  const Shape shape = shape_of(Corners{-5, 64, 100, 0, 9, -100, -8, -128});
  EXPECT_EQ(shape.bottom, (Heights{0, 64, 100, 0}));
  EXPECT_EQ(shape.top, (Heights{128, 64, 120, 0}));
}

TEST(Shapes, SplitOnTheShorterDiagonalOfTheTopOrElseTheBottom) {
  EXPECT_EQ(shape_of(Corners{0, 0, 0, 0, -64, 0, 0, 0}).diagonal, 1);
  EXPECT_EQ(shape_of(Corners{0, 0, 0, 0, 0, -64, 0, 0}).diagonal, 0);
  EXPECT_EQ(shape_of(Corners{0, 0, 0, 0, -64, 0, -64, 0}).diagonal, 0);  // a tie
  EXPECT_EQ(shape_of(Corners{32, 0, 0, 0, 0, 0, 0, 0}).diagonal, 1);
  EXPECT_EQ(shape_of(Corners{32, 0, 0, 0, 0, -64, 0, 0}).diagonal, 0);
}

TEST(Resampling, KeepsARampExact) {
  const Node ramp = with_heights({}, {{0, 0, 0}, 64}, {0, 128, 128, 0});
  const Node cut = with_box(ramp, {0, 0, 0}, {64, 64, 10}, EditOp::carve);
  EXPECT_EQ(solid_volume(cut), 64 * 64 / 2 * 54);
}

TEST(Resampling, StaysWithinTwoUnitsOfTheOldSurfaceWithNoGap) {
  check_property(150, [] {
    const Cube cube{{64, 64, 64}, 4 << any_int(0, 3)};
    const Node old_leaf = Node::deformed(any_corners(), {});
    const Shape old = shape_of(old_leaf);
    WorkBudget work;
    const Node world =
        edited({}, Patch{{{cube, Node::subdivided(split_node(old_leaf, cube.size, work))}}});
    Random random{1};
    for (int column = 0; column < 20; ++column) {
      const double x = 64 + random.between(0.01F, 0.99F) * cube.size;
      const double z = 64 + random.between(0.01F, 0.99F) * cube.size;
      const double bottom = surface_at(old.bottom, old.diagonal, cube, x, z);
      const double top = surface_at(old.top, old.diagonal, cube, x, z);
      int pieces = 0;
      bool was_solid = false;
      for (double y = 64.01; y < 64 + cube.size; y += 0.125) {
        const bool solid = is_solid_at(world, {x, y, z});
        RC_ASSERT(solid || y < bottom + 2 || y > top - 2);
        RC_ASSERT(!solid || (y > bottom - 2 && y < top + 2));
        if (solid && !was_solid) ++pieces;
        was_solid = solid;
      }
      RC_ASSERT(pieces <= 1);
    }
  });
}

}  // namespace
}  // namespace qek::test
