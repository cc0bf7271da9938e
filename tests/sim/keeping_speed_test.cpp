#include "sim/tools/ramp.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/stage.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

constexpr uint16_t kHop = button::kForward | button::kJump;

// The rules of one shipped map or another, on this world.
Map with_any_shipped_rules(Node world) {
  Map map{std::move(world), {{{100, 16, 512}}}};
  map.rules = any_bool() ? with_arena_movement({}) : case_map("stairs").rules;
  return map;
}

Aim any_heading() { return {static_cast<uint16_t>(kAlongX + any_int(-3000, 3000))}; }

// The least share of its speed that a tick leaves, on the way to x = `end`. 0 if it never gets
// there.
float worst_tick(Stage& stage, float end, Aim aim = {kAlongX}, uint16_t buttons = kHop) {
  float worst = 1;
  float before = stage.speed();
  const auto has_arrived = [&] {
    if (before > 100) worst = std::min(worst, stage.speed() / before);
    before = stage.speed();
    return stage.body().position.x >= end;
  };
  return stage.hold_until(buttons, has_arrived, 900, aim) < 0 ? 0 : worst;
}

// Somewhere in a hop, after a run-up, at any speed that play reaches.
void run_up(Stage& stage, Aim aim) {
  stage.play({Teleport{1, {any_float(20, 160), 16, any_float(480, 544)}}});
  stage.hold(button::kForward, 15, aim);
  if (any_bool()) stage.body().velocity *= any_float(1, 3);
}

TEST(KeepingSpeed, TheRampAndTheStairsThatStoppedReleaseOneAreHoppedAsFastAsWalked) {
  for (const auto* name : {"ramp-stop", "stairs"}) {
    const auto ticks = [&](uint16_t buttons, int version) {
      Stage stage(case_map(name), version);
      stage.hold(button::kForward, 15);
      return stage.hold_until(buttons, [&] { return stage.body().position.x > 544; });
    };
    const int walked = ticks(button::kForward, kSimVersion);
    EXPECT_EQ(walked, ticks(button::kForward, 1)) << name;
    EXPECT_LE(ticks(kHop, kSimVersion), walked * 5 / 4) << name;
    EXPECT_GT(ticks(kHop, 1), walked * 3 / 2) << name;
  }
}

TEST(KeepingSpeed, NoRampUpToFortyFiveDegreesStopsAHopper) {
  check_property(150, [] {
    const int run = 2 * any_int(16, 144);
    const int rise = 2 * any_int(1, run / 2);
    const int foot = 256 + 2 * any_int(0, 15);
    WorkBudget work = WorkBudget::unlimited();
    Node world =
        with_ramp({}, {{{foot, 16, 256}, {foot + run, 16 + rise, 768}}, Face::pos_x}, work);
    world = with_box(world, {foot + run, 16, 256}, {1024, 16 + rise, 768});
    Stage stage(with_any_shipped_rules(world));
    const Aim aim = any_heading();
    run_up(stage, aim);
    RC_ASSERT(worst_tick(stage, static_cast<float>(foot + run + 20), aim) > 0.45F);
  });
}

TEST(KeepingSpeed, NoStairsWithRisersUpToAStepStopAHopper) {
  check_property(300, [] {
    const int riser = 2 * any_int(1, 9);
    const int tread = std::max(riser, 2 * any_int(4, 24));
    Node world;
    for (int i = 0; i < 8; ++i)
      world = with_box(world, {256 + i * tread, 16, 256}, {1024, 16 + (i + 1) * riser, 768});
    Stage stage(with_any_shipped_rules(world));
    const Aim aim = any_heading();
    run_up(stage, aim);
    RC_ASSERT(worst_tick(stage, static_cast<float>(276 + 8 * tread), aim) > 0.9F);
  });
}

TEST(KeepingSpeed, NorDoesAFloorOfSlabsAndSlopesWithLowSeams) {
  check_property(100, [] {
    Node world;
    for (int x = 256; x < 640; x += 32) {
      for (int z = 352; z < 672; z += 32) {
        const auto height = [] { return static_cast<uint8_t>(64 + 8 * any_int(0, 8)); };
        world = with_heights(world, {{x, 0, z}, 32}, {height(), height(), height(), height()});
      }
    }
    Stage stage(with_any_shipped_rules(world));
    const Aim aim{static_cast<uint16_t>(kAlongX + any_int(-1200, 1200))};
    run_up(stage, aim);
    RC_ASSERT(worst_tick(stage, 640, aim, any_bool() ? kHop : button::kForward) > 0.45F);
  });
}

TEST(KeepingSpeed, ADiagonalWallOfSmallCubesIsSlidAlong) {
  check_property(60, [] {
    const int size = 2 << any_int(0, 2);
    Node world;
    for (int along = 0; along < 256; along += size) {
      world = with_box(world, {256 + along, 16, 384}, {1024, 256, 384 + along + size});
    }
    Stage stage(with_any_shipped_rules(world));
    stage.play({Teleport{1, {any_float(120, 200), 16, any_float(420, 460)}}});
    stage.hold(button::kForward, 15);
    const uint16_t buttons = any_bool() ? kHop : button::kForward;
    RC_ASSERT(worst_tick(stage, 500, {kAlongX}, buttons) > 0.9F);
    // The way there is over 480 long.
    RC_ASSERT(static_cast<float>(stage.state.tick) * kTickSeconds *
                  stage.state.map.rules.move_speed >
              480);
  });
}

TEST(KeepingSpeed, ASlopedCeilingTurnsAJumpDownAndDoesNotStopIt) {
  check_property(60, [] {
    const int drop = 2 * any_int(4, 32);
    Stage stage(with_any_shipped_rules(
        scripted(concat("ramp 256 76 256  512 ", 76 + drop, " 768  +x ceiling\nbuild 256 ",
                        76 + drop, " 256  512 200 768"))
            .world));
    const Aim aim = any_heading();
    run_up(stage, aim);
    const bool enters =
        stage.hold_until(
            button::kForward, [&] { return stage.body().position.x > 250; }, 200, aim) >= 0;
    RC_ASSERT(enters);
    RC_ASSERT(worst_tick(stage, 540, aim) > 0.45F);
  });
}

TEST(KeepingSpeed, ASteepFaceAtSpeedTakesOnlyWhatPointsIntoIt) {
  check_property(100, [] {
    Node world;
    for (int x = 256; x < 768; x += 64)
      world = with_heights(world, {{x, 0, 512}, 64}, {0, 0, 128, 128});
    for (int x = 256; x < 768; x += 64)
      world = with_heights(world, {{x, 64, 576}, 64}, {0, 128, 128, 0});
    world = with_box(world, {256, 0, 576}, {768, 64, 640});
    Stage stage(with_any_shipped_rules(world));
    stage.play({Teleport{1, {280, any_float(20, 60), 490}}});
    const float along = any_float(400, 1500);
    stage.body().velocity = {along, any_float(-200, 100), any_float(50, 200)};
    stage.body().on_ground = false;
    for (int tick = 0; tick < 12 && !stage.body().on_ground; ++tick) {
      RC_ASSERT(stage.body().velocity.x >= 0.99F * along);
      stage.hold(0);
    }
  });
}

TEST(SteppingInTheAir, GivesNoWayUpAWall) {
  check_property(100, [] {
    Node world = with_box({}, {256, 16, 0}, {320, 600, 1024});
    // Nor up one that is made of many cubes.
    if (any_bool())
      world = edited(world, RegionEdit{EditOp::build, {{256, 50, 256}, {258, 62, 768}}, 3});
    Stage stage(with_any_shipped_rules(world));
    const Rules& rules = stage.state.map.rules;
    const float top = kFloorHeight + rules.jump_speed * rules.jump_speed / (2 * rules.gravity);
    const Aim aim = any_heading();
    run_up(stage, aim);
    RC_ASSERT(stage.hold_until(
                  kHop, [&] { return stage.body().position.y > top; }, 200, aim) < 0);
  });
}

TEST(SteppingInTheAir, ReachesALedgeOneStepAboveTheJumpAndNoHigher) {
  const auto reaches = [](int height) {
    for (int start = 100; start < 240; start += 7) {
      Stage stage(concat("rules arena\nspawn ", start, " 16 512\nbuild 256 16 256  512 ",
                         16 + height, " 768"));
      if (stage.hold_until(
              kHop, [&] { return stage.body().position.x > 260; }, 150) >= 0)
        return true;
    }
    return false;
  };
  // A jump rises 40.1.
  EXPECT_TRUE(reaches(58));
  EXPECT_FALSE(reaches(60));
}

TEST(SteppingInTheAir, NeverLiftsAnyoneMoreThanAStepAboveTheirJump) {
  check_property(150, [] {
    // No slopes, which turn speed into height.
    Stage stage(with_any_shipped_rules(any_cluttered_world(false)));
    const Rules& rules = stage.state.map.rules;
    const float jump = rules.jump_speed * rules.jump_speed / (2 * rules.gravity);
    stage.play({Teleport{1, any_vector(16, 200)}});
    float ground = stage.body().position.y;
    for (int turn = 0; turn < 6; ++turn) {
      const Aim aim{static_cast<uint16_t>(any_int(0, 65535))};
      for (int tick = 0; tick < 25; ++tick) {
        stage.hold(kHop, 1, aim);
        RC_ASSERT(is_free(stage.collider, stage.body().position));
        if (stage.body().on_ground) ground = stage.body().position.y;
        RC_ASSERT(stage.body().position.y <= ground + jump + kStepHeight);
      }
    }
  });
}

TEST(OpenGround, IsBitForBitAsInSimulationOne) {
  check_property(30, [] {
    const Map map = with_any_shipped_rules({});
    Stage old(map, 1);
    Stage now(map);
    for (Stage* stage : {&old, &now}) stage->play({Teleport{1, {512, 16, 512}}});
    for (int turn = 0; turn < 6; ++turn) {
      const auto buttons = static_cast<uint16_t>(any_int(0, 255) & ~button::kEditing);
      const Aim aim{static_cast<uint16_t>(any_int(0, 65535)),
                    static_cast<int16_t>(-any_int(0, 16384))};
      for (int tick = 0; tick < 15; ++tick) {
        for (Stage* stage : {&old, &now}) stage->hold(buttons, 1, aim);
        const Vec3 at = old.body().position;
        if (std::min(at.x, at.z) < 60 || std::max(at.x, at.z) > 960)
          return;  // the world's edge is a wall
        RC_ASSERT(old.body() == now.body());
      }
    }
  });
}

TEST(SteepFaces, ThePitThatTrappedReleaseOneCanBeJumpedOutOf) {
  const auto escapes = [](int version) {
    Stage stage(case_map("pit"), version);
    stage.hold(0, 120);
    return stage.hold_until(kHop, [&] { return stage.body().position.x > 600; }) >= 0;
  };
  EXPECT_FALSE(escapes(1));
  EXPECT_TRUE(escapes(kSimVersion));
}

TEST(SteepFaces, WhoeverComesToRestCanJump) {
  check_property(200, [] {
    Stage stage(with_any_shipped_rules(any_cluttered_world(true)));
    stage.play({Teleport{1, {any_float(14, 256), 300, any_float(14, 256)}}});
    stage.hold(0, 150);
    const Vec3 rest = stage.body().position;
    stage.hold(0, 10);
    if (glm::distance(rest, stage.body().position) > 0.5F) return;  // still sliding
    stage.hold(button::kJump, 2);
    RC_ASSERT(!stage.seen<Jumped>().empty());
  });
}

TEST(Ledges, LandingOnTheLastUnitsWithJumpHeldAlwaysJumps) {
  const auto missed_jumps = [](int version) {
    int missed = 0;
    const Map map = scripted("rules arena\nbuild 256 16 256  512 208 768");
    for (int trial = 0; trial < 400; ++trial) {
      Stage stage(map, version);
      stage.body() = {{470 + static_cast<float>(trial) / 8, 212, 512}, {400, -100, 0}};
      stage.hold_until(
          kHop, [&] { return !stage.seen<Landed>().empty(); }, 10);
      if (stage.seen<Landed>().empty()) continue;
      stage.hold(kHop);
      missed += stage.seen<Jumped>().empty() ? 1 : 0;
    }
    return missed;
  };
  EXPECT_GT(missed_jumps(1), 0);
  EXPECT_EQ(missed_jumps(kSimVersion), 0);
}

}  // namespace
}  // namespace qek::test
