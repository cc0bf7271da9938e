#include "frontends/mesh/density.hpp"

#include "mesh_worlds.hpp"
#include "sim/world/shape.hpp"

namespace qek::mesh::testing {
namespace {

// What a renderer's texture would hold.
struct Voxels {
  static constexpr int kSide = DensityField::kVoxels;
  DensityField field;
  std::vector<uint8_t> values = std::vector<uint8_t>(size_t{kSide} * kSide * kSide);
  size_t written = 0;  // by the last call

  uint8_t& at(IVec3 voxel) { return values[(voxel.y * kSide + voxel.z) * kSide + voxel.x]; }
  int at_point(IVec3 point) { return at(point / DensityField::kVoxelSize); }

  void show(const Node& world) {
    written = 0;
    field.update(world, [&](const Box& box, std::span<const uint8_t> density) {
      const int width = box.size().x;
      for (int row = 0; row < box.size().z; ++row) {
        std::copy_n(density.begin() + ptrdiff_t{row} * width, width,
                    &at(box.min + IVec3(0, 0, row)));
      }
      written += density.size();
    });
  }
};

TEST(Density, IsZeroOverOpenGroundAndRisesBesideAWall) {
  Voxels voxels;
  voxels.show(with_box({}, {{64, 16, 0}, {128, 128, 256}}));
  EXPECT_EQ(voxels.at_point({500, 4, 500}), 255);
  EXPECT_EQ(voxels.at_point({500, 28, 500}), 0);
  EXPECT_EQ(voxels.at_point({140, 28, 100}), 0);
  EXPECT_EQ(voxels.at_point({132, 28, 100}), 255 / 4);
}

TEST(Density, FollowsTheSurfaceOfALargeSlope) {
  Voxels voxels;
  const Node ramp = node_with_heights({}, {0, kFullHeight, kFullHeight, 0}, all_faces(0));
  voxels.show(edited({}, Patch{{{{IVec3(256), 256}, ramp}}}));
  EXPECT_EQ(voxels.at_point({400, 360, 300}), 255);
  EXPECT_NEAR(voxels.at_point({400, 400, 300}), 127, 2);
  EXPECT_EQ(voxels.at_point({400, 440, 300}), 0);
}

TEST(Density, UpdatingWhatChangedGivesTheSameAsStartingAgain) {
  test::check_property(10, [] {
    Random random = any_random();
    Node world;
    Voxels updated;
    for (int edit = 0; edit < 20; ++edit) {
      world = with_random_cube(world, random, {IVec3(0), 64}, 32, true);
      updated.show(world);
    }
    Voxels fresh;
    fresh.show(world);
    const bool same = updated.values == fresh.values;
    RC_ASSERT(same);
  });
}

TEST(Density, ASmallEditRewritesOnlyItsNeighbourhood) {
  Voxels voxels;
  voxels.show({});
  voxels.show(with_box({}, {IVec3(64), IVec3(72)}));
  EXPECT_EQ(voxels.written, 27U);
}

}  // namespace
}  // namespace qek::mesh::testing
