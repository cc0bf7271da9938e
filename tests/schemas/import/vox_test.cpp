#include "schemas/import/vox/vox.hpp"

#include <gmock/gmock.h>

#include "schemas/import/import.hpp"
#include "schemas/import/vox/voxel_world.hpp"
#include "schemas/materials.hpp"
#include "sim/movement.hpp"
#include "sim/world/query.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/results.hpp"
#include "vox_writer.hpp"

namespace qek::importer {
namespace {

using test::VoxFile;
using testing::HasSubstr;

Imported imported_vox(const VoxFile& file, const Options& options = {}) {
  return test::value_of(import_map(file.bytes(), options));
}

std::string refusal_of(const VoxFile& file) { return test::error_of(import_map(file.bytes())); }

// -1 where there is none. Seen from above, MagicaVoxel's +y is Qek's -z when +x is the same.
int material_at(const Imported& imported, Vec3 voxel) {
  const Vec3 middle = (voxel + 0.5F) * (4 * imported.map.rules.scale);
  const Node& leaf =
      *leaf_at(imported.map.world, imported.offset + Vec3(middle.x, middle.z, -middle.y)).node;
  return leaf.is_empty() ? -1 : leaf.faces()[0];
}

// Two slabs with this much from end to end.
VoxFile slabs_across(int width) {
  VoxFile file;
  file.block({40, 40, 2}).transform(0, 1).group(1, {2, 3}).shape(4, 0).transform(2, 4);
  return file.transform(3, 4, {{"_t", concat(width - 40, " 0 0")}});
}

TEST(Vox, AModelStandsOnTheFloorUnmirroredInItsOwnColours) {
  VoxFile file;
  file.model({9, 9, 9}, {{0, 0, 0, 1}, {8, 0, 0, 2}, {0, 8, 0, 3}, {0, 0, 8, 4}});
  const Imported imported = imported_vox(file.palette({0xFFFFFF, 0xE01010, 0x10A010, 0x1010E0}));
  EXPECT_EQ(material_at(imported, {0, 0, 0}), material::off_white);
  EXPECT_EQ(material_at(imported, {8, 0, 0}), material::brick);
  EXPECT_EQ(material_at(imported, {0, 8, 0}), material::moss);
  EXPECT_EQ(material_at(imported, {0, 0, 8}), material::cobalt);
  EXPECT_EQ(imported.offset.y, kFloorHeight);
  EXPECT_EQ(solid_volume(imported.map.world), 4 * 64);
}

TEST(Vox, EachMaterialIsNearestToItselfAndGreysStayGrey) {
  for (int each = 0; each < kMaterialCount; ++each)
    EXPECT_EQ(nearest_material(material::kColours[each]), each);
  for (uint32_t level = 0; level < 256; ++level) {
    EXPECT_THAT(nearest_material(level * 0x010101),
                testing::AnyOf(material::slate, material::concrete, material::off_white));
  }
  EXPECT_EQ(nearest_material(0x005000), material::moss);
}

TEST(Vox, AFileWithNoPaletteHasMagicaVoxels) {
  const Bytes file = VoxFile().block({1, 1, 1}).bytes();
  const auto colours = test::value_of(read_vox(file)).colours;
  for (const auto& [index, rgb] : {std::pair{1, 0xFFFFFFU},
                                   {2, 0xFFFFCCU},
                                   {36, 0xFF0000U},
                                   {215, 0x000033U},
                                   {216, 0xEE0000U},
                                   {226, 0x00EE00U},
                                   {245, 0x000011U},
                                   {255, 0x111111U}}) {
    EXPECT_EQ(colours[index], rgb) << index;
  }
}

// The voxels' centres are at (-1.5, -0.5, -0.5) and (1.5, -0.5, -0.5) from the model's. The second
// instance mirrors x, and the group takes (x, y) to (100 - y, x).
TEST(Vox, TheSceneGraphTurnsMovesAndHides) {
  const Imported imported = imported_vox(test::vox_scene());
  EXPECT_EQ(material_at(imported, {100, 8, 0}), material::brick);
  EXPECT_EQ(material_at(imported, {100, 11, 0}), material::cobalt);
  EXPECT_EQ(material_at(imported, {95, -9, 0}), material::brick);
  EXPECT_EQ(material_at(imported, {95, -12, 0}), material::cobalt);
  EXPECT_EQ(solid_volume(imported.map.world), 4 * 64);
  EXPECT_THAT(imported.left_out, testing::ElementsAre("2 hidden objects"));
}

TEST(Vox, TheScaleShrinksToFitAndThenTheSceneIsCroppedAloud) {
  for (const auto& [width, scale] : {std::pair{256, 1.0F}, {257, 0.5F}, {1024, 0.25F}}) {
    const Imported imported = imported_vox(slabs_across(width));
    EXPECT_EQ(imported.map.rules.scale, scale);
    EXPECT_EQ(imported.box.size().x, width);
  }
  EXPECT_THAT(imported_vox(slabs_across(5000)).warnings,
              testing::Contains(HasSubstr("cropped and lost 3200 voxels")));
  const Imported part = imported_vox(slabs_across(5000), {.box = Box{{0, 10, -5}, {10, 50, 5}}});
  EXPECT_EQ(part.box, (Box{{0, 10, -1}, {10, 20, 1}}));
}

TEST(Vox, SpawnsStandApartOnTheOpenGroundAndNotOnARoof) {
  VoxFile file;
  file.block({120, 120, 2})
      .block({40, 40, 2})
      .transform(0, 1)
      .group(1, {2, 3})
      .shape(4, 0)
      .shape(5, 1);
  const Map map = imported_vox(file.transform(2, 4).transform(3, 5, {{"_t", "0 0 30"}})).map;
  EXPECT_GE(map.spawns.size(), 8U);
  for (const SpawnPoint& spawn : map.spawns) {
    EXPECT_EQ(spawn.position.y, kFloorHeight + 8);
    EXPECT_TRUE(is_free(map.world, spawn.position));
    EXPECT_FALSE(cast_at_geometry(map.world, {spawn.position + kUp, kUp}));
    for (const SpawnPoint& other : map.spawns) {
      EXPECT_TRUE(&other == &spawn || glm::distance(other.position, spawn.position) >= 96);
    }
  }
}

TEST(Vox, AFileThatIsCutShortOrOfAnotherVersionIsRefused) {
  const Bytes file = test::vox_scene().bytes(200);
  EXPECT_TRUE(read_vox(file));
  for (size_t size = 1; size < file.size(); ++size) {
    ASSERT_THAT(test::error_of(import_map(ByteView(file).first(size))), HasSubstr("cut short"))
        << size;
  }
  EXPECT_THAT(test::error_of(import_map(test::vox_scene().bytes(300))), HasSubstr("version 300"));
}

TEST(Vox, ABrokenGraphIsRefusedWithItsCause) {
  const auto with_model = [] { return VoxFile().block({1, 1, 1}); };
  EXPECT_THAT(refusal_of(with_model().transform(0, 1).group(1, {0})), HasSubstr("cycle"));
  EXPECT_THAT(refusal_of(with_model().transform(0, 7)), HasSubstr("lacks node 7"));
  EXPECT_THAT(refusal_of(with_model().shape(0, 3)), HasSubstr("model 3"));
  EXPECT_THAT(refusal_of(with_model().transform(0, 1, {{"_r", "0"}})), HasSubstr("no rotation"));
  EXPECT_THAT(refusal_of(with_model().transform(0, 1, {{"_t", "1 2"}})), HasSubstr("no move"));
}

TEST(Vox, InstancesPastALimitAreRefused) {
  const auto doubled_forty_times = [](IVec3 size) {
    VoxFile file;
    for (int id = 0; id < 40; ++id) file.group(id, {id + 1, id + 1});
    return file.block(size).shape(40, 0);
  };
  EXPECT_THAT(refusal_of(doubled_forty_times({1, 1, 1})), HasSubstr("limit of 262144 nodes"));
  EXPECT_THAT(refusal_of(doubled_forty_times({16, 16, 16})), HasSubstr("limit of 33554432 voxels"));
}

}  // namespace
}  // namespace qek::importer
