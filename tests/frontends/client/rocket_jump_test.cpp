#include "frontends/client/input/rocket_jump.hpp"

#include <gtest/gtest.h>

#include "frontends/client/race/flight.hpp"
#include "frontends/client/scene/between.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::client {
namespace {

constexpr Command kRunning{{1234, 500}, button::kForward};
constexpr Command kRocketJumping{{1234, -kQuarterTurn},
                                 button::kForward | button::kJump | button::kFire};

Player standing_player() { return {.life = Life::alive, .body = {.on_ground = true}}; }

TEST(RocketJump, APressChangesOneCommand) {
  RocketJump action;
  EXPECT_EQ(action.apply(kRunning, standing_player()), kRunning);
  action.press();
  EXPECT_EQ(action.apply(kRunning, standing_player()), kRocketJumping);
  EXPECT_EQ(action.apply(kRunning, standing_player()), kRunning);
}

TEST(RocketJump, WaitsAMomentForTheGroundAndTheReload) {
  Player falling = standing_player();
  falling.body.on_ground = false;
  Player reloading = standing_player();
  reloading.reload_ticks = 2;
  for (const Player& unready : {falling, reloading}) {
    for (const int ticks : {kTicksPerSecond / 4, kTicksPerSecond / 2}) {
      RocketJump action;
      action.press();
      for (int tick = 0; tick < ticks; ++tick) EXPECT_EQ(action.apply(kRunning, unready), kRunning);
      const bool is_in_time = ticks == kTicksPerSecond / 4;
      EXPECT_EQ(action.apply(kRunning, standing_player()), is_in_time ? kRocketJumping : kRunning);
    }
  }
}

TEST(RocketJump, RepeatsWhileHeldButNeverInTheEditor) {
  RocketJump action;
  action.hold(true);
  EXPECT_EQ(action.apply(kRunning, standing_player()), kRocketJumping);
  EXPECT_EQ(action.apply(kRunning, standing_player()), kRocketJumping);
  const Command editing{{}, button::kEditing};
  EXPECT_EQ(action.apply(editing, standing_player()), editing);
}

TEST(RocketJump, DoesNotWrenchTheViewOfSomeoneWatching) {
  for (const float fraction : {0.0F, 0.5F, 1.0F}) {
    EXPECT_EQ(aim_between(kRunning.aim, kRocketJumping.aim, fraction), kRunning.aim);
    EXPECT_EQ(aim_between(kRocketJumping.aim, kRunning.aim, fraction), kRunning.aim);
  }
  const Aim nearly_down{1234, 1000 - kQuarterTurn};
  EXPECT_EQ(aim_between(nearly_down, kRocketJumping.aim, 1), kRocketJumping.aim);
}

TEST(RocketJump, GoesAsHighAsOneByHandAndLeavesTheViewAloneAtAnyFrameRate) {
  const Map map{.rules = with_arena_movement({})};
  Collider collider;
  const TakeOff by_hand{
      .position = {512, kFloorHeight, 512}, .aim = {0, -kQuarterTurn}, .shot_delay = 0};
  const float height = height_of(arc_of(map, by_hand, collider));
  ASSERT_GT(height, 100);
  for (const double frames_per_second : {15, 144}) {
    test::SimulatedMatch match(map);
    test::SimulatedClient& player = match.join("thumb", {.frames_per_second = frames_per_second});
    player.held.aim = kRunning.aim;
    match.run(2);
    const float ground = match.player(player).body.position.y;
    float top = ground;
    match.on_tick = [&] { top = std::max(top, match.player(player).body.position.y); };
    player.on_frame = [](auto& self) { EXPECT_EQ(self.scene.camera.aim, kRunning.aim); };
    player.client.rocket_jump().press();
    match.run(3);
    EXPECT_NEAR(top - ground, height, 0.5);
    EXPECT_EQ(player.client.stats().rockets, 1U);
    EXPECT_EQ(player.client.stats().corrections(wire::Cause::unexplained), 0U);
  }
}

}  // namespace
}  // namespace qek::client
