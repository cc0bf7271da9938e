// What Cube 2's cubes become.

#include <gmock/gmock.h>

#include <set>

#include "sim/random.hpp"
#include "sim/world/shape.hpp"
#include "trial.hpp"

namespace qek::importer {
namespace {

using test::deformed_block;
using test::OgzBlock;

constexpr std::array<uint16_t, 6> kAllSky{};

Trial yard_with(std::vector<OgzBlock> blocks, std::optional<float> scale = {}) {
  test::OgzFile file = test::ogz_yard();
  file.blocks.insert(file.blocks.end(), blocks.begin(), blocks.end());
  return Trial(file, {.scale = scale});
}

// In Cube, +x is on the left of someone who faces +y.
TEST(ImportedShapes, WhatWasOnAPlayersLeftStaysThere) {
  const Trial trial = yard_with({{{{320, 280, 512}, {336, 296, 544}}}});
  const SpawnPoint spawn = trial.map.spawns[0];
  EXPECT_EQ(trial.to_cube(spawn.position + forward_dir(spawn.yaw) * trial.units()),
            Vec3(288, 289, 512));
  const Ray to_left{spawn.position + kUp, -right_dir(spawn.yaw)};
  EXPECT_EQ(cast_at_geometry(trial.map.world, to_left).value().distance, 32 * trial.units());
}

TEST(ImportedShapes, ACubeThatIsDeformedVerticallyStaysOneCube) {
  const auto place = [](IVec3 c) { return IVec3(8 * c.x, 8 * c.y, c.z * (1 + 3 * c.x + 2 * c.y)); };
  for (const float scale : {0.5F, 0.25F}) {
    const Trial trial = yard_with({deformed_block({384, 384, 512}, 64, place)}, scale);
    const PlacedNode found = leaf_at(trial.map.world, IVec3(trial.to_world({400, 400, 513})));
    EXPECT_EQ(found.cube.size, 64 * trial.units());
    EXPECT_EQ(shape_of(*found.node).top, (Heights{16, 64, 96, 48}));
  }
}

TEST(ImportedShapes, ATwistedTopFoldsOutward) {
  const auto one_corner_up = [](IVec3 c) {
    return IVec3(8 * c.x, 8 * c.y, c.z * (2 + 4 * c.x * c.y));
  };
  const Trial trial = yard_with({deformed_block({384, 384, 512}, 32, one_corner_up)});
  EXPECT_NEAR(trial.height_under({400.1F, 400.1F, 600}), 512 + 16, 0.1);
}

TEST(ImportedShapes, SkewedAndLeaningCubesKeepWithinACell) {
  // Its +x side is at 8 - y / 2 - z / 4, in eighths.
  const auto place = [](IVec3 c) { return IVec3(c.x * (8 - 4 * c.y - 2 * c.z), 8 * c.y, 8 * c.z); };
  for (const float scale : {0.5F, 0.25F}) {
    const Trial trial = yard_with({deformed_block({384, 384, 512}, 32, place)}, scale);
    Random random;
    for (int i = 0; i < 2000; ++i) {
      const Vec3 at{random.between(0, 32), random.between(0, 32), random.between(0, 32)};
      const float outside = (at.x + at.y / 2 + at.z / 4 - 32) / glm::length(Vec3(1, 0.5, 0.25));
      if (trial.leaf(at + Vec3(384, 384, 512)).is_empty() == (outside > 0)) continue;
      EXPECT_LT(std::abs(outside) * trial.units(), kCellSize) << i;
    }
  }
}

TEST(ImportedShapes, AThinSkewedWallHasNoHoles) {
  const auto place = [](IVec3 c) { return IVec3(c.x + 7 * c.y, 8 * c.y, 8 * c.z); };
  const Trial trial = yard_with({deformed_block({384, 384, 512}, 4, place)}, 0.25F);
  for (const float y : {384.2F, 385.5F, 386.5F, 387.8F}) {
    EXPECT_TRUE(cast_at_geometry(trial.map.world, {trial.to_world({380, y, 514}), {1, 0, 0}, 10}))
        << y;
  }
}

TEST(ImportedShapes, ARampOfAnyBuildIsClimbedAtFullSpeed) {
  const auto narrowed = [](IVec3 c) { return IVec3(8 * c.x, 1 + 5 * c.y + c.x, c.z * c.x * 5); };
  const auto pushed_sideways = [](IVec3 c) {
    return IVec3(8 * std::max(c.x, c.z), 8 * c.y, 8 * c.z);
  };
  for (const float scale : {0.5F, 0.25F}) {
    for (const OgzBlock& ramp : {deformed_block({384, 384, 512}, 64, narrowed),
                                 deformed_block({384, 384, 512}, 64, pushed_sideways)}) {
      const Trial trial = yard_with({ramp}, scale);
      const std::vector<Player> track = trial.run({350, 416, 512}, 80, button::kForward);
      const Vec3 covered = (track[79].body.position - track[29].body.position) / scale;
      EXPECT_GT(covered.y, 100);
      EXPECT_NEAR(covered.x, 50 * kTickSeconds * trial.map.rules.move_speed, 2);
    }
  }
}

TEST(ImportedShapes, AtTheSmallestScaleAThinWallStaysAndAThinFloorKeepsItsHeight) {
  const Trial trial = yard_with(
      {{{{401, 384, 512}, {402, 392, 520}}}, {{{416, 384, 512}, {424, 392, 513}}}}, 0.25F);
  EXPECT_EQ(trial.height_under({401.5F, 387, 600}), 520);
  EXPECT_EQ(trial.height_under({419, 387, 600}), 513);
}

TEST(ImportedShapes, ASkyBoxIsOpenedAndItsWallsStay) {
  for (const auto& lid : {kAllSky, {5, 5, 5, 5, 0, 5}}) {
    const Trial trial =
        yard_with({{{{256, 256, 512}, {640, 640, 576}}},
                   {{{256, 256, 576}, {640, 640, 608}}, OgzBlock::solid, {}, kAllSky},
                   {{{256, 256, 608}, {640, 640, 640}}, OgzBlock::solid, {}, lid},
                   {{{272, 272, 512}, {624, 624, 608}}, OgzBlock::empty}});
    EXPECT_EQ(trial.height_under({448, 448, 700}), 512);
    EXPECT_EQ(trial.height_under({260, 448, 600}), 576);
  }
}

TEST(ImportedShapes, SkyOnFacesThatNobodySeesHollowsNothingOut) {
  const Trial trial =
      yard_with({{{{384, 384, 512}, {448, 448, 560}}, OgzBlock::solid, {}, kAllSky},
                 {{{384, 384, 560}, {448, 448, 576}}, OgzBlock::solid, {}, {2, 2, 2, 2, 0, 3}}});
  EXPECT_FALSE(trial.leaf({416, 416, 530}).is_empty());
  EXPECT_EQ(trial.height_under({416, 416, 700}), 576);
}

TEST(ImportedShapes, ClipStaysUnderfootAndGoesFromTheSky) {
  const auto clip = [](Box box) { return OgzBlock{box, OgzBlock::empty, OgzBlock::clip}; };
  const Trial trial = yard_with({clip({{256, 256, 640}, {640, 640, 704}}),    // a lid
                                 clip({{256, 512, 512}, {512, 528, 640}}),    // a fence
                                 clip({{384, 384, 496}, {448, 448, 512}}),    // over a pit
                                 {{{480, 384, 512}, {512, 448, 520}}},        // a tall step
                                 clip({{472, 384, 512}, {480, 448, 516}})});  // and its half
  EXPECT_EQ(trial.height_under({300, 520, 720}), 512);
  EXPECT_EQ(trial.height_under({416, 416, 720}), 512);
  EXPECT_EQ(trial.height_under({476, 416, 720}), 516);
  EXPECT_THAT(trial.left_out, testing::Contains(testing::HasSubstr("of clip")));
}

TEST(ImportedShapes, GlassBlocksAndNoclipAndWaterDoNot) {
  test::OgzFile file = test::furnished_ogz_yard();
  file.blocks.push_back({{{448, 256, 512}, {512, 320, 576}}, OgzBlock::empty, OgzBlock::water});
  const Trial trial(file);
  EXPECT_EQ(trial.height_under({544, 288, 600}), 576);
  EXPECT_EQ(trial.height_under({608, 288, 600}), 512);
  EXPECT_EQ(trial.height_under({480, 288, 600}), 512);
}

TEST(ImportedShapes, FloorsWallsAndTrimDifferAndAVariantLooksLikeItsOriginal) {
  const auto wall = [](Box box, uint16_t t) {
    return OgzBlock{box, OgzBlock::solid, {}, {t, t, t, t, t, t}};
  };
  const Trial trial = yard_with(
      {wall({{256, 256, 448}, {640, 640, 512}}, 2), wall({{256, 448, 512}, {448, 464, 640}}, 2),
       wall({{448, 448, 512}, {576, 464, 640}}, 4), wall({{256, 448, 528}, {576, 464, 530}}, 9)});
  const auto on_wall = [&](Vec3 point) {
    return trial.leaf(point).faces()[static_cast<int>(Face::neg_z)];
  };
  const uint8_t floor = trial.leaf({300, 300, 511}).faces()[static_cast<int>(Face::pos_y)];
  EXPECT_EQ((std::set{floor, on_wall({300, 448, 520}), on_wall({300, 448, 529})}).size(), 3U);
  EXPECT_EQ(on_wall({500, 448, 520}), on_wall({300, 448, 520}));
}

}  // namespace
}  // namespace qek::importer
