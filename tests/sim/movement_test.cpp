#include "sim/movement.hpp"

#include "sim/random.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

using namespace button;

constexpr uint16_t kEast = 3 * kQuarterTurn;  // looks along +x

struct Runner {
  Node world;
  Body body = resting_body(world, {512, 16, 512});
  Rules rules;

  void place(Vec3 position) { body = resting_body(world, position); }
  MoveOutcome run(uint16_t buttons, int ticks = 1, uint16_t yaw = kEast) {
    MoveOutcome outcome;
    for (int tick = 0; tick < ticks; ++tick) {
      outcome = move_body(body, {{yaw}, buttons}, world, rules);
    }
    return outcome;
  }
  float speed() const { return glm::length(horizontal(body.velocity)); }
};

uint16_t any_direction_keys() {
  constexpr std::array<uint16_t, 8> kKeys{
      kForward,          kBack,         kLeft,         kRight, kForward | kLeft,
      kForward | kRight, kBack | kLeft, kBack | kRight};
  return kKeys[any_int(0, 7)];
}

Vec3 any_ground_velocity() {
  return forward_dir(static_cast<uint16_t>(any_int(0, 65535))) * any_float(0, 2000);
}

TEST(Running, GainsTheReferenceSpeedEachTick) {
  Runner runner;
  for (const double speed :
       {65.33, 110.67, 153.87, 188.43, 216.07, 238.19, 255.89, 270.04, 280.0, 280.0}) {
    runner.run(kForward);
    EXPECT_NEAR(runner.speed(), speed, 0.005);
  }
}

TEST(Running, ConvergesOnMoveSpeedFromAnyVelocityAndHalfOfItCrouched) {
  check_property(400, [] {
    Runner runner;
    runner.body.velocity = any_ground_velocity();
    const auto yaw = static_cast<uint16_t>(any_int(0, 65535));
    const bool crouched = any_bool();
    const uint16_t keys = any_direction_keys() | (crouched ? kCrouch : 0);
    const float cruise = crouched ? 140 : 280;
    Runner from_rest;
    from_rest.run(keys, 30, yaw);

    const int ticks = crouched ? 32 : 31;
    runner.run(keys, ticks, yaw);
    RC_ASSERT(std::abs(runner.speed() - cruise) < 0.01);
    runner.run(keys, 55 - ticks, yaw);
    RC_ASSERT(glm::distance(runner.body.velocity, from_rest.body.velocity) < 0.01);
  });
}

TEST(Running, ConvergesOnlyFromAMoveSpeedOf86) {
  Runner runner;
  runner.rules.move_speed = 86;
  runner.body.velocity = {86, 0, 0};
  runner.run(kForward, 60);
  EXPECT_NEAR(runner.speed(), 86, 0.01);
  runner.rules.move_speed = 85;
  runner.run(kForward, 60);
  EXPECT_LT(runner.speed(), 80);
}

TEST(Running, StopsAtOnceWhenTheKeysAreReleased) {
  check_property(50, [] {
    Runner runner;
    runner.body.velocity = any_ground_velocity();
    runner.run(any_bool() ? 0 : kLeft | kRight);
    RC_ASSERT(runner.body == Runner().body);
  });
}

TEST(Jumping, RisesAbout40AndLands) {
  Runner runner;
  EXPECT_TRUE(runner.run(kJump).jumped);
  float apex = 0;
  for (int tick = 0; tick < 60 && !runner.run(0).landed; ++tick) {
    apex = std::max(apex, runner.body.position.y - 16);
  }
  EXPECT_NEAR(apex, 38.5, 0.01);
  EXPECT_EQ(runner.body, Runner().body);
}

TEST(Jumping, AgainOnLandingKeepsItsSpeed) {
  Runner runner;
  runner.place({20, 16, 512});
  runner.body.velocity = {450, 0, 0};
  int jumps = 0;
  for (int tick = 0; tick < 100; ++tick) jumps += runner.run(kJump).jumped ? 1 : 0;
  EXPECT_EQ(jumps, 3);
  EXPECT_EQ(runner.speed(), 450);
}

TEST(Jumping, SteersNoFasterThanAirWishSpeed) {
  Runner runner;
  runner.rules.air_wish_speed = 30;
  runner.run(kJump | kForward, 20);
  EXPECT_FLOAT_EQ(runner.speed(), 30);
}

TEST(Jumping, WithPerfectStrafingGoesFrom280ToOver1100) {
  Runner runner;
  runner.body.velocity = {280, 0, 0};
  // A tick adds 56, and adds most to the speed where there is just room for it under 280.
  const auto best_yaw = [&] {
    const double off_course = std::acos((280 - 56) / runner.speed());
    return static_cast<uint16_t>(aim_along(horizontal(runner.body.velocity)).yaw +
                                 aim_from_radians(off_course, 0).yaw);
  };
  runner.run(kJump | kForward, 1, best_yaw());
  while (!runner.body.on_ground) runner.run(kForward, 1, best_yaw());
  EXPECT_GT(runner.speed(), 1100);
}

TEST(Pushes, SuspendFrictionForATenthOfASecond) {
  Runner runner;
  push_body(runner.body, {300, -50, 0}, runner.rules);
  runner.run(0, 6);
  EXPECT_EQ(runner.body.velocity, Vec3(300, 0, 0));
  runner.run(0);
  EXPECT_EQ(runner.speed(), 0);
}

TEST(Pushes, LeaveTheGroundAtOnceAndStopAtMaxSpeed) {
  Runner runner;
  push_body(runner.body, {9000, 1, -9000}, runner.rules);
  EXPECT_FALSE(runner.body.on_ground);
  EXPECT_EQ(runner.body.velocity, Vec3(4000, 1, -4000));
}

TEST(Walls, AreSlidAlongWithoutCatchingOnSeams) {
  Runner runner;
  for (int x = 0; x < 1024; x += 16) {
    runner.world = edited(runner.world, RegionEdit{EditOp::build,
                                                   {{x, 16, 96}, {x + 16, 128, 112}},
                                                   static_cast<uint8_t>(x / 16 % 2)});
  }
  runner.place({114, 16, 126});
  runner.run(kForward | kLeft, 30);
  const float speed = runner.body.velocity.x;
  EXPECT_GT(speed, 190);
  for (int tick = 0; tick < 120; ++tick) {
    runner.run(kForward | kLeft);
    ASSERT_NEAR(runner.body.velocity.x, speed, 0.5);
    ASSERT_EQ(runner.body.position.z, 126);
  }
}

TEST(Steps, AreClimbedUpTo18WithNoLossOfSpeed) {
  Runner runner{with_box({}, {600, 16, 0}, {1024, 34, 1024})};
  runner.run(kForward, 60);
  EXPECT_EQ(runner.body.position.y, 34);
  EXPECT_FLOAT_EQ(runner.speed(), 280);

  Runner blocked{with_box({}, {600, 16, 0}, {1024, 36, 1024})};
  blocked.run(kForward, 60);
  EXPECT_EQ(blocked.body.position, Vec3(586, 16, 512));
}

TEST(Steps, AreFollowedDownUpTo18) {
  for (const int top : {34, 36}) {
    Runner runner{with_box({}, {0, 16, 0}, {600, top, 1024})};
    runner.place({512, top, 512});
    bool stayed_grounded = true;
    for (int tick = 0; tick < 60; ++tick) {
      runner.run(kForward);
      stayed_grounded = stayed_grounded && runner.body.on_ground;
    }
    EXPECT_EQ(stayed_grounded, top == 34);
    EXPECT_EQ(runner.body.position.y, 16);
  }
}

// A ridge across the world: up from x = 384 to a crest at 512, and down again.
Node ridge(int steepness, bool is_resampled) {
  Node world;
  for (int z = 0; z < 1024; z += 128) {
    world = with_heights(world, {{384, 0, z}, 128}, {16, steepness, steepness, 16});
    world = with_heights(world, {{512, 0, z}, 128}, {steepness, 16, 16, steepness});
    if (is_resampled) world = with_box(world, {384, 0, z}, {640, 2, z + 2}, EditOp::carve);
  }
  return world;
}

TEST(Slopes, AreWalkedAtFullSpeedWithoutBouncing) {
  check_property(30, [] {
    Runner runner{ridge(any_int(32, 128), any_bool())};
    runner.place({300, 16, any_float(400, 600)});
    const auto yaw = static_cast<uint16_t>(kEast + any_int(-6000, 6000));
    runner.run(kForward, 10, yaw);
    for (int tick = 0; tick < 100; ++tick) {
      const Vec3 before = runner.body.position;
      runner.run(kForward, 1, yaw);
      RC_ASSERT(runner.body.on_ground && runner.body.velocity.y == 0);
      RC_ASSERT(std::abs(glm::length(horizontal(runner.body.position - before)) - 280.0F / 60) <
                0.05);
    }
    RC_ASSERT(runner.body.position.x > 660 && runner.body.position.y == 16);
  });
}

TEST(Slopes, Of45DegreesAreClimbedAndStoodOn) {
  Node world = with_box({}, {0, 0, 0}, {1024, 128, 1024});
  Runner runner{with_heights(world, {{512, 128, 512}, 128}, {0, 128, 128, 0})};
  runner.place({480, 128, 570});
  runner.run(kForward, 25);
  runner.run(0);
  const Body standing = runner.body;
  EXPECT_NEAR(standing.position.y, 128 + standing.position.x + 14 - 512, 0.1);
  runner.run(0, 60);
  EXPECT_EQ(runner.body, standing);
}

TEST(Slopes, SteeperThan45DegreesAreSlidDown) {
  Runner runner{with_heights({}, {{512, 0, 512}, 256}, {128, 0, 128, 128})};
  runner.body = {.position = {700, 260, 560}};
  runner.run(0, 200);
  EXPECT_EQ(runner.body.position.y, 16);
}

TEST(Collision, NeverEndsATickInsideGeometryAtAnySpeed) {
  check_property(60, [] {
    Runner runner{any_cluttered_world(true)};
    runner.rules.max_speed = 20000;
    runner.place(nearest_free_position(runner.world, any_vector(16, 200)).value());
    Random random{static_cast<uint64_t>(any_int(0, 1000))};
    for (int leg = 0; leg < 12; ++leg) {
      const Vec3 to_middle =
          Vec3(random.between(0, 256), random.between(0, 128), random.between(0, 256)) -
          runner.body.position;
      if (leg % 3 == 0) push_body(runner.body, to_middle * random.between(0, 60), runner.rules);
      const uint16_t keys = kForward | (random.below(3) == 0 ? kJump : 0);
      for (int tick = 0; tick < 15; ++tick) {
        runner.run(keys, 1, aim_along(to_middle).yaw);
        RC_ASSERT(is_free(runner.world, runner.body.position));
        RC_ASSERT(!model_overlaps(runner.world, runner.body.position));
      }
    }
  });
}

TEST(Collision, NeverPassesThroughATwoUnitWall) {
  Node cell = with_box({}, {128, 128, 128}, {260, 260, 260});
  cell = with_box(cell, {130, 130, 130}, {258, 258, 258}, EditOp::carve);
  check_property(100, [&] {
    Runner runner{
        with_heights(cell, {{160, 160, 160}, 16}, {0, any_int(0, 128), 128, any_int(0, 128)})};
    runner.rules.max_speed = 20000;
    runner.place({230, 200, 230});
    for (int push = 0; push < 4; ++push) {
      push_body(runner.body, any_vector(-20000, 20000), runner.rules);
      runner.run(any_direction_keys() | (any_bool() ? kJump : 0), 8);
      const Vec3 at = runner.body.position;
      RC_ASSERT(at == glm::clamp(at, Vec3(144, 130, 144), Vec3(244, 202, 244)));
    }
  });
}

TEST(Flying, Goes320AndThreeTimesThatSprinting) {
  Body body{.position = {512, 512, 512}};
  fly_body(body, {{kEast}, kForward});
  EXPECT_EQ(body.velocity, Vec3(320, 0, 0));
  fly_body(body, {{kEast}, kJump | kSprint});
  EXPECT_EQ(body.velocity, Vec3(0, 960, 0));
  for (int tick = 0; tick < 200; ++tick) fly_body(body, {{kEast}, kCrouch});
  EXPECT_EQ(body.position.y, 16);
}

}  // namespace
}  // namespace qek::test
