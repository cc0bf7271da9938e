#include <gmock/gmock.h>

#include <cstdio>

#include "match.hpp"
#include "server/bots/hands.hpp"
#include "sim/world/ray.hpp"

namespace qek::bots {
namespace {

// The white squares of maps/ascent.edits, and then the summit.
constexpr std::array<Vec3, 9> kMarks{{{128, 64, 640},
                                      {128, 144, 464},
                                      {192, 304, 96},
                                      {640, 320, 96},
                                      {944, 432, 80},
                                      {944, 528, 464},
                                      {952, 592, 888},
                                      {512, 640, 896},
                                      {512, 832, 528}}};

struct Attempt {
  int late_ticks = 0;  // from the jump to the shot
  int pitch = 0;
  bool fires = true;
};

// Runs through one mark, jumps, and steers for the next, as a person might.
bool clears(const Map& course, size_t stage, Attempt attempt) {
  const Vec3 goal = kMarks[stage + 1];
  const Vec3 ahead = glm::normalize(horizontal(goal - kMarks[stage]));
  const Aim aim{aim_along(ahead).yaw, static_cast<int16_t>(attempt.pitch)};
  State state{.map = course};
  state.players = {{.id = 1,
                    .life = Life::alive,
                    .body = {kMarks[stage], ahead * course.rules.move_speed, true}}};
  Player& player = state.players.front();
  Events events;
  for (int tick = 0; tick == 0 || !player.body.on_ground; ++tick) {
    const Vec3 wanted_velocity = horizontal(goal - player.body.position) * 3.0F;
    uint16_t buttons = keys_towards(wanted_velocity - player.body.velocity, aim.yaw);
    if (tick == 0) buttons |= button::kJump;
    if (tick == attempt.late_ticks && attempt.fires) buttons |= button::kFire;
    run_command(state, player, {aim, buttons}, events);
  }
  return player.body.position.y == goal.y;
}

// How many of a spread of late and shallow shots still clear the stage.
int forgiveness(const Map& course, size_t stage) {
  int cleared = 0;
  for (int late_ticks = 0; late_ticks < 15; ++late_ticks) {
    for (int pitch = -90; pitch <= -50; pitch += 5) {
      cleared += clears(course, stage, {late_ticks, degrees(pitch)}) ? 1 : 0;
    }
  }
  return cleared;
}

TEST(Course, EachStageNeedsARocketAndForgivesLessThanTheLast) {
  const Map course = shipped_map("ascent");
  int last = std::numeric_limits<int>::max();
  for (size_t stage = 0; stage + 1 < kMarks.size(); ++stage) {
    SCOPED_TRACE(testing::Message() << "stage " << stage + 1);
    ASSERT_EQ(cast_ray(course.world, {kMarks[stage] + kUp, -kUp})->distance, 1);
    EXPECT_FALSE(clears(course, stage, {.fires = false}));
    const int cleared = forgiveness(course, stage);
    std::printf("stage %zu: %d attempts cleared\n", stage + 1, cleared);
    EXPECT_GT(cleared, 0);
    EXPECT_LT(cleared, last);
    last = cleared;
  }
}

}  // namespace
}  // namespace qek::bots
