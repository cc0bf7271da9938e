#include <gmock/gmock.h>

#include <cstdio>

#include "maps/shipped.hpp"
#include "route.hpp"
#include "schemas/map_checks.hpp"
#include "schemas/wire/packed_world.hpp"
#include "sim/world/ray.hpp"
#include "sim/world/sweep.hpp"
#include "sim/zones/course.hpp"
#include "sim/zones/medal.hpp"
#include "tests/support/shipped_names.hpp"

// What every shipped course promises.
namespace qek::test {
namespace {

size_t packed_size(const Node& world) {
  wire::Encoder encoder;
  wire::put_packed_world(encoder, world);
  return encoder.out.size();
}

class ShippedCourse : public testing::TestWithParam<std::string> {
 protected:
  std::vector<Box> boxes_of(ZoneKind kind) const {
    std::vector<Box> boxes;
    for (const Zone& zone : map_.zones) {
      if (zone.kind == kind) boxes.push_back(zone.box);
    }
    return boxes;
  }

  // Whether a player who is put there stays there, on the ground.
  bool is_safe_footing(Vec3 feet) const {
    Stage stage(map_);
    stage.play({Teleport{1, feet}});
    stage.hold(0, 10);
    return stage.body().position == feet && stage.body().on_ground;
  }

  // By a plain player, or nothing if they fall.
  std::optional<uint32_t> time_with(Habits habits) const {
    Stage stage(map_);
    PlainPlayer(stage, habits).follow(route_of(GetParam()));
    const auto& run = stage.player().run;
    return run.phase == RunPhase::finished ? std::optional(run.milliseconds) : std::nullopt;
  }

  Map map_ = value_of(build_shipped_map(GetParam()));
};

TEST_P(ShippedCourse, IsATitledRaceAloneUnderTheArenasMovement) {
  EXPECT_FALSE(map_.title.empty());
  EXPECT_EQ(map_.rules, with_arena_movement(map_.rules));
  EXPECT_EQ(map_.rules.pvp, 0);
  EXPECT_EQ(map_.bots, 0);
  EXPECT_EQ(boxes_of(ZoneKind::start).size(), 1U);
  EXPECT_EQ(boxes_of(ZoneKind::finish).size(), 1U);
  EXPECT_THAT(warnings_about(map_), testing::IsEmpty());
}

TEST_P(ShippedCourse, HasOneSpawnInTheStartThatFacesTheWayToGo) {
  ASSERT_EQ(map_.spawns.size(), 1U);
  const SpawnPoint spawn = map_.spawns[0];
  const IVec3 feet = spawn.position;
  EXPECT_TRUE(boxes_of(ZoneKind::start).at(0).contains({feet, feet + 1}));
  EXPECT_TRUE(is_safe_footing(spawn.position));
  const Vec3 way = glm::normalize(horizontal(route_of(GetParam()).at(0).point - spawn.position));
  EXPECT_GT(glm::dot(way, forward_dir(spawn.yaw)), 0.95F);
}

TEST_P(ShippedCourse, HasTallCheckpointsThatPutAPlayerOnFreeGround) {
  ASSERT_FALSE(map_.zones.checkpoints().empty());
  for (const Box& box : map_.zones.checkpoints()) {
    const Vec3 foot = foot_of(box);
    SCOPED_TRACE(concat("checkpoint at ", foot.x, ' ', foot.y, ' ', foot.z));
    EXPECT_TRUE(is_safe_footing(foot));
    EXPECT_GE(box.size().y, 320 * map_.rules.scale) << "a rocket jump would clear it";
  }
}

TEST_P(ShippedCourse, ResetsWhoeverFallsToTheGround) {
  const float scale = map_.rules.scale;
  const std::vector<Box> resets = boxes_of(ZoneKind::reset);
  Collider collider(map_.world, scale);
  int open_places = 0;
  for (int x = 16; x < kWorldSize; x += 8) {
    for (int z = 16; z < kWorldSize; z += 8) {
      const IVec3 feet{x, kFloorHeight, z};
      if (!is_free(collider, collider.hull().clamped(feet))) continue;
      ++open_places;
      const auto holds = [&](const Box& box) { return box.contains({feet, feet + 1}); };
      ASSERT_TRUE(std::any_of(resets.begin(), resets.end(), holds)) << x << ' ' << z;
    }
  }
  EXPECT_GT(open_places, 0);
}

TEST_P(ShippedCourse, HasMedalsInOrderAndGivesSilverForTheSafeRouteWithoutAFall) {
  EXPECT_GT(map_.rules.gold_time, 0);
  EXPECT_LT(map_.rules.gold_time, map_.rules.silver_time);
  EXPECT_LT(map_.rules.silver_time, map_.rules.bronze_time);

  const std::optional<uint32_t> brisk = time_with({});
  const std::optional<uint32_t> hesitant = time_with({.pause_ticks = 2 * kTicksPerSecond});
  ASSERT_TRUE(brisk && hesitant);
  std::printf("brisk: %u ms, hesitant: %u ms\n", *brisk, *hesitant);
  EXPECT_EQ(medal_for(*brisk, map_.rules), Medal::silver) << "gold should take more than that";
  EXPECT_EQ(medal_for(*hesitant, map_.rules), Medal::bronze);
}

TEST_P(ShippedCourse, CanBeFinishedFromRestAtEachCheckpoint) {
  const Route route = route_of(GetParam());
  auto rest = route.begin();
  for (const Box& box : map_.zones.checkpoints()) {
    const Vec3 foot = foot_of(box);
    const auto is_on_its_ground = [&](const Move& move) {
      return move.point.y == foot.y && glm::distance(move.point, foot) < 256 * map_.rules.scale;
    };
    rest = std::find_if(rest, route.end(), is_on_its_ground);
    rest = std::find_if(rest, route.end(), [](const Move& move) { return !move.is_landing(); });
    const std::span<const Move> moves(rest, route.end());
    Stage stage(map_);
    stage.play({Teleport{1, foot}});
    ASSERT_FALSE(moves.empty());
    EXPECT_EQ(PlainPlayer(stage, {}).follow(moves), moves.size()) << foot.x << ' ' << foot.z;
  }
}

TEST_P(ShippedCourse, ForgivesShotsThatAreALittleLateOrShallow) {
  EXPECT_TRUE(time_with({.late_ticks = 2}));
  EXPECT_TRUE(time_with({.pitch = -80, .wall_pitch = -55}));
}

TEST_P(ShippedCourse, PacksNoLargerThanSpire) {
  const size_t bytes = packed_size(map_.world);
  std::printf("packed: %zu bytes\n", bytes);
  EXPECT_LE(bytes, GetParam() == "lesson" ? 5000 : packed_size(build_shipped_map("spire")->world));
}

INSTANTIATE_TEST_SUITE_P(Maps, ShippedCourse, testing::ValuesIn(shipped_courses()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace qek::test
