// The crop, the spawns and the zones of a Cube 2 map.

#include <gmock/gmock.h>

#include "maps/shipped.hpp"
#include "sim/movement.hpp"
#include "trial.hpp"

namespace qek::importer {
namespace {

using test::OgzBlock;
using test::OgzEntity;
using test::OgzFile;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

// A walkway of this length, with a start at each end.
OgzFile walkway(int length) {
  return {.size = 4096,
          .entities = {{OgzEntity::start, {1040, 1040, 512}},
                       {OgzEntity::start, {1008 + length, 1040, 512}}},
          .blocks = {{{{1024, 1024, 480}, {1024 + length, 1088, 512}}}}};
}

OgzFile yard_with_pad(std::array<int16_t, 5> push, std::vector<OgzBlock> blocks = {}) {
  OgzFile file = test::ogz_yard();
  file.entities.push_back({OgzEntity::pad, {352, 448, 512}, push});
  file.blocks.insert(file.blocks.end(), blocks.begin(), blocks.end());
  return file;
}

TEST(ImportedCrop, TheScaleIsTheLargestThatHoldsThePlay) {
  for (const auto& [length, scale] : {std::pair{192, 1.0F}, {480, 0.5F}, {960, 0.25F}}) {
    const Trial trial(walkway(length));
    EXPECT_EQ(trial.map.rules.scale, scale);
    EXPECT_EQ(trial.map.spawns.size(), 2U);
    EXPECT_THAT(trial.warnings, IsEmpty());
  }
}

TEST(ImportedCrop, GroundCountsAsPlayButAnEndlessPlainDoesNot) {
  OgzFile file = walkway(800);
  file.entities.pop_back();
  EXPECT_EQ(Trial(file).map.rules.scale, 0.25F);
  file = test::ogz_yard();
  file.blocks.push_back({{{0, 0, 0}, {1024, 1024, 512}}});
  EXPECT_EQ(Trial(file).map.rules.scale, 0.5F);
}

TEST(ImportedCrop, AMapThatCannotFitKeepsMostOfItsStartsAndSaysSo) {
  OgzFile file = walkway(2400);
  file.entities.push_back({OgzEntity::start, {3200, 1040, 512}});
  const Trial trial(file);
  ASSERT_EQ(trial.map.spawns.size(), 2U);
  EXPECT_EQ(trial.to_cube(trial.map.spawns[1].position), Vec3(3200, 1040, 512));
  EXPECT_THAT(trial.warnings, Contains(HasSubstr("the map was cropped: people play across 2385")));
  EXPECT_THAT(trial.warnings, Contains("1 player start left out, outside the crop"));
}

TEST(ImportedCrop, AScaleOrABoxOverrulesIt) {
  const Trial forced(walkway(480), {.scale = 1});
  EXPECT_EQ(forced.map.rules.scale, 1);
  EXPECT_THAT(forced.warnings, Contains(HasSubstr("cropped")));

  const Box box{{1024, 1024, 400}, {1100, 1060, 600}};
  const Trial boxed(walkway(960), {.box = box});
  EXPECT_EQ(boxed.box, box);
  EXPECT_EQ(solid_volume(boxed.map.world), 76 * 36 * 32 * 64);

  const auto refusal = [](const Options& options) {
    return test::error_of(import_map(walkway(960).packed(), options));
  };
  EXPECT_THAT(refusal({.scale = 1, .box = Box{{0, 0, 0}, {300, 8, 8}}}), HasSubstr("does not fit"));
  EXPECT_THAT(refusal({.box = Box{{0, 0, 0}, {64, 64, 64}}}), HasSubstr("no safe ground"));
  EXPECT_THAT(refusal({.scale = 2}), HasSubstr("scale must be"));
}

TEST(ImportedPlay, TheRulesAreThoseOfAShippedArena) {
  Rules rules = Trial(test::ogz_yard()).map.rules;
  rules.scale = 1;
  EXPECT_EQ(rules, build_shipped_map("spire")->rules);
}

TEST(ImportedPlay, EveryStartStandsOnSafeGround) {
  OgzFile file = test::furnished_ogz_yard();
  file.entities[0] = {OgzEntity::start, {288, 288, 600}, {90}};  // high in the air
  file.entities[1].position = {608, 608, 510};                   // up to the ankles
  for (const Vec3 position : {Vec3(288, 600, 516), Vec3(448, 448, 300), Vec3(352, 448, 512)}) {
    file.entities.push_back({OgzEntity::start, position});  // over lava, underground, on a pad
  }
  const Trial trial(file);
  ASSERT_EQ(trial.map.spawns.size(), 5U);
  EXPECT_EQ(forward_dir(trial.map.spawns[0].yaw), Vec3(-1, 0, 0));
  for (const SpawnPoint& spawn : trial.map.spawns) {
    const Vec3 feet = trial.to_cube(spawn.position);
    EXPECT_EQ(feet.z, 512);
    EXPECT_EQ(trial.run(feet, 10).back().body.position, spawn.position);
  }
}

TEST(ImportedPlay, AMapWithNoStartsGetsSpawns) {
  OgzFile file = test::ogz_yard();
  file.entities = {{OgzEntity::model, {300, 300, 512}}, {OgzEntity::start, Vec3(NAN)}};
  const Trial trial(file);
  EXPECT_GE(trial.map.spawns.size(), 8U);
  for (const SpawnPoint& spawn : trial.map.spawns) EXPECT_EQ(trial.to_cube(spawn.position).z, 512);
  EXPECT_THAT(trial.warnings, Contains(HasSubstr("1 map model left out")));
}

TEST(ImportedPlay, ATeleportLeadsToItsDestinationAndTurnsThePlayer) {
  OgzFile file = test::furnished_ogz_yard();
  file.entities.push_back({OgzEntity::teleport, {600, 448, 516}, {8}});
  const Trial trial(file);
  const Player arrived = trial.run({448, 600, 512}, 1).back();
  EXPECT_EQ(trial.to_cube(arrived.body.position), Vec3(448, 400, 516));
  EXPECT_EQ(forward_dir(arrived.aim.yaw), Vec3(0, 0, 1));
  EXPECT_THAT(trial.warnings, Contains(HasSubstr("1 teleport left out, with no destination")));
}

TEST(ImportedPlay, LavaDeathAndTheVoidSendAPlayerBack) {
  OgzFile file = test::furnished_ogz_yard();
  file.blocks.push_back({{{576, 448, 512}, {640, 512, 528}}, OgzBlock::empty, OgzBlock::death});
  const Trial trial(file);
  for (const Vec3 feet :
       {Vec3(288, 600, 520), Vec3(600, 480, 540), Vec3(trial.box.max.x - 8, 448, 520)}) {
    EXPECT_THAT(trial.rest_after(feet), testing::AnyOf(Vec3(288, 288, 512), Vec3(608, 608, 512)));
  }
  EXPECT_EQ(trial.rest_after({326, 600, 512}), Vec3(326, 600, 512));
}

// Cube's drag leaves v (1 - e^(-t/T)) T of a speed v, with T = 0.59 s. So 250 upwards, against a
// gravity of 200, comes down after 1.12 s, in which 200 sideways covers 100.
TEST(ImportedPlay, APadLandsWhereCubesDid) {
  EXPECT_LT(glm::distance(Trial(yard_with_pad({20, 0, 20})).rest_after({352, 448, 512}),
                          Vec3(452, 448, 512)),
            3);
  EXPECT_LT(glm::distance(Trial(yard_with_pad({20, 236, 0})).rest_after({352, 448, 512}),
                          Vec3(352, 348, 512)),
            3);
}

TEST(ImportedPlay, AnUprightPadLeadsOntoTheLedgeBesideItFromEverySide) {
  const Trial trial(yard_with_pad({26, 0, 0}, {{{{368, 384, 512}, {448, 512, 576}}}}));
  for (const Vec3 feet :
       {Vec3(352, 448, 512), Vec3(344, 448, 512), Vec3(360, 448, 512), Vec3(352, 456, 512)}) {
    EXPECT_EQ(trial.rest_after(feet).z, 576);
  }
}

// By the same sum, 325 upwards tops out 86 higher.
TEST(ImportedPlay, AnUprightPadWithNoLedgeThrowsAsHighAsItDid) {
  const Trial trial(yard_with_pad({26, 0, 0}));
  float top = 0;
  for (const Player& player : trial.run({352, 448, 512}, 90)) {
    top = std::max(top, trial.to_cube(player.body.position).z);
  }
  EXPECT_NEAR(top, 512 + 86, 3);
}

TEST(ImportedPlay, APadThatThrowsIntoAnotherStillDoes) {
  OgzFile file = yard_with_pad({26, 0, 0}, {{{{368, 384, 512}, {448, 512, 640}}}});
  file.entities.push_back({OgzEntity::pad, {352, 448, 584}, {26}});
  EXPECT_EQ(Trial(file).rest_after({352, 448, 512}).z, 640);
}

}  // namespace
}  // namespace qek::importer
