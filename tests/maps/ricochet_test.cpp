#include <gmock/gmock.h>

#include "maps/shipped.hpp"
#include "route.hpp"

namespace qek::test {
namespace {

struct WallStage {
  const char* name;
  Vec3 from;  // on the deck before it
  int yaw;
  float goal_height;
};

// A run at the stage with one rocket, which is aimed at the floor.
struct FloorShot {
  int jump_tick;
  int late_ticks;  // from the jump to the shot
  int lean;        // degrees behind straight down
  uint16_t stance;
};

// The height of the deck that it ends on, or 0. A rocket that meets a wall does not count.
float height_after(const Map& map, const WallStage& where, FloorShot shot) {
  const auto ahead = static_cast<uint16_t>(bots::degrees(where.yaw));
  const Aim behind{static_cast<uint16_t>(ahead + kFullTurn / 2),
                   static_cast<int16_t>(bots::degrees(shot.lean - 90))};
  Stage stage(map);
  stage.body() = {where.from, Vec3(0), true};
  for (int tick = 0; tick < 5 * kTicksPerSecond; ++tick) {
    const int jump = tick == shot.jump_tick ? button::kJump : 0;
    const bool fires = tick == shot.jump_tick + shot.late_ticks;
    const int keys = fires ? button::kBack | button::kFire | shot.stance : button::kForward;
    stage.hold(keys | jump, 1, fires ? behind : Aim{ahead});
    if (stage.body().on_ground && stage.body().position.y > where.from.y) break;
    if (stage.body().position.y < where.from.y - 64) return 0;  // below the pad
  }
  for (const Exploded& blast : stage.seen<Exploded>()) {
    if (blast.position.y > where.from.y + 1) return 0;
  }
  return stage.body().on_ground ? stage.body().position.y : 0;
}

bool does_a_floor_shot_clear(const Map& map, const WallStage& where) {
  for (int jump_tick = 10; jump_tick < 70; jump_tick += 6) {
    for (const int late_ticks : {-3, 0, 8}) {
      for (const int lean : {0, 25, 50, 75}) {
        for (const uint16_t stance : {uint16_t{0}, button::kCrouch}) {
          const FloorShot shot{jump_tick, late_ticks, lean, stance};
          if (height_after(map, where, shot) == where.goal_height) return true;
        }
      }
    }
  }
  return false;
}

// That a wall shot does clear them is shown by the course's route.
TEST(Ricochet, NoShotAtTheFloorClearsAWallShotStageWithOrWithoutItsPad) {
  const Map map = value_of(build_shipped_map("ricochet"));
  Map stronger = map;
  stronger.rules.self_knockback *= 2;
  for (const WallStage& stage : {WallStage{"the tower", {128, 144, 464}, 0, 368},
                                 WallStage{"the long wall", {128, 368, 112}, 270, 400},
                                 WallStage{"the chimney", {512, 656, 704}, 0, 944}}) {
    EXPECT_FALSE(does_a_floor_shot_clear(map, stage)) << stage.name;
    EXPECT_TRUE(does_a_floor_shot_clear(stronger, stage)) << "the tries miss " << stage.name;
  }
}

}  // namespace
}  // namespace qek::test
