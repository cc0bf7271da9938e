#include "sim/rocket.hpp"

#include "sim/world/sweep.hpp"
#include "tests/support/table.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

constexpr Aim kDown{0, -kQuarterTurn};
constexpr Aim kNorth{0, 0};  // along -z

Aim any_aim() {
  return {static_cast<uint16_t>(any_int(0, 65535)),
          static_cast<int16_t>(any_int(-kQuarterTurn, kQuarterTurn))};
}

TEST(Rockets, FiredStraightDownLaunchAt1440StandingOrCrouched) {
  for (const uint16_t stance : {uint16_t{0}, button::kCrouch}) {
    Table table;
    const PlayerId jumper = table.add({512, 16, 512});
    table.shoot(jumper, kDown, stance);
    EXPECT_EQ(table.player(jumper).body.velocity, Vec3(0, 1440, 0));
    EXPECT_EQ(table.player(jumper).health, 100);
  }
}

TEST(Rockets, WithAJumpRiseALittleOver500AtAForceOf400) {
  Table table;
  table.state.map.rules.rocket_force = 400;
  const PlayerId jumper = table.add({512, 16, 512});
  table.shoot(jumper, kDown, button::kJump);
  while (table.player(jumper).body.velocity.y > 0) table.act(jumper, {});
  EXPECT_NEAR(table.player(jumper).body.position.y - 16, 538, 1);
}

TEST(Rockets, StartOnTheViewRayAndStayOnIt) {
  check_property(100, [] {
    Table table;
    table.state.map.rules.gravity = 0;
    const PlayerId shooter = table.add(any_vector(200, 800));
    const Aim aim = any_aim();
    const Vec3 eye = table.player(shooter).eye();
    table.act(shooter, {aim, button::kFire});
    RC_ASSERT(glm::distance(table.all<Fired>().at(0).rocket.origin, eye + view_dir(aim) * 16.0F) <
              1e-3);
    for (int tick = 1; !table.player(shooter).rockets.empty(); ++tick) {
      const Vec3 expected = eye + view_dir(aim) * (16 + 1400.0F * static_cast<float>(tick) / 60);
      RC_ASSERT(glm::distance(table.player(shooter).rockets[0].position(), expected) < 1e-3);
      table.act(shooter, {});
    }
    RC_ASSERT(table.all<Exploded>().size() == 1U);
  });
}

TEST(Rockets, ExplodeOnAWallNearerThanTheMuzzle) {
  Table table;
  table.state.map.world = with_box({}, {448, 16, 496}, {576, 128, 498});
  const PlayerId shooter = table.add({512, 16, 512});
  table.act(shooter, {kNorth, button::kFire});
  EXPECT_EQ(table.all<Exploded>().at(0).position, Vec3(512, 64, 498));
}

TEST(Rockets, KeepFiringEveryHalfSecondWhileHeld) {
  Table table;
  const PlayerId shooter = table.add({512, 16, 900});
  table.act(shooter, {kNorth, button::kFire}, 61);
  const std::vector<Fired> shots = table.all<Fired>();
  ASSERT_EQ(shots.size(), 3U);
  EXPECT_EQ(shots[2].rocket.command - shots[1].rocket.command, 30U);
}

TEST(Rockets, LiveEightSecondsOnTheirOwnersClockEvenAfterDeath) {
  Table table;
  table.state.map.rules.rocket_speed = 10;
  table.state.map.rules.respawn_delay = 60;
  const PlayerId shooter = table.add({512, 16, 512});
  table.act(shooter, {kNorth, button::kFire});
  for (int tick = 0; tick < 600; ++tick) table.apply({SetHealth{shooter, 0}});
  table.act(shooter, {}, 478);
  EXPECT_EQ(table.player(shooter).rockets.size(), 1U);
  table.act(shooter, {});
  EXPECT_TRUE(table.player(shooter).rockets.empty());
}

TEST(Blasts, HurtAndPushOthersByTheirEyesDistance) {
  Table table;
  const PlayerId shooter = table.add({512, 16, 512});
  const PlayerId bystander = table.add({576, 16, 512});  // the eye is 80 from the blast
  table.shoot(shooter, kDown);
  EXPECT_EQ(table.player(bystander).health, 100 - 33);
  EXPECT_LT(glm::distance(table.player(bystander).body.velocity, Vec3(240, 180, 0)), 1e-3);
}

TEST(Blasts, AddTheDirectBonusAndScoreTheFrag) {
  Table table;
  table.state.map.rules.direct_bonus = 12;
  const PlayerId shooter = table.add({512, 16, 800});
  const PlayerId victim = table.add({512, 16, 400});
  table.shoot(shooter, kNorth);
  EXPECT_EQ(table.all<Exploded>().at(0).struck, victim);
  EXPECT_EQ(table.all<Damaged>().at(0).amount, 88 + 12);
  EXPECT_EQ(table.all<Killed>(), (std::vector<Killed>{{shooter, victim}}));
  EXPECT_EQ(table.player(shooter).frags, 1);
  EXPECT_EQ(table.player(victim).deaths, 1);
}

TEST(Blasts, AtTheEyePushStraightUp) {
  Table table;
  const PlayerId shooter = table.add({512, 16, 512});
  const PlayerId twin = table.add({512, 16, 512});
  table.apply({SetHealth{twin, 500}});
  table.shoot(shooter, kNorth);
  EXPECT_EQ(table.player(twin).body.velocity, Vec3(0, 900, 0));
}

TEST(Blasts, NeverHurtTheirOwner) {
  check_property(60, [] {
    Table table;
    table.state.map.world = any_cluttered_world(true);
    table.state.map.rules.direct_bonus = 50;
    const PlayerId shooter = table.add(any_vector(16, 200));
    for (int shot = 0; shot < 4; ++shot) table.act(shooter, {any_aim(), button::kFire}, 30);
    RC_ASSERT(table.all<Fired>().size() == 4U);
    RC_ASSERT(table.player(shooter).health == 100 && table.all<Damaged>().empty());
  });
}

TEST(Blasts, NeverReachThroughAWall) {
  const Node wall = with_box({}, {256, 0, 512}, {768, 512, 514});
  check_property(200, [&] {
    Table table;
    table.state.map.world = wall;
    const PlayerId shooter =
        table.add({any_float(490, 530), any_float(16, 60), any_float(528, 560)});
    const PlayerId hidden =
        table.add({any_float(490, 530), any_float(16, 60), 498 - any_float(0, 30)});
    table.shoot(shooter, any_aim());
    RC_ASSERT(table.player(hidden).health == 100 && table.player(hidden).body.velocity == Vec3(0));
  });
}

TEST(Blasts, AreNotBlockedByTheSurfaceThatWasHit) {
  check_property(100, [] {
    Table table;
    table.state.map.world =
        with_heights({}, {{0, 0, 0}, 1024}, {10, any_int(10, 70), 70, any_int(10, 70)});
    const PlayerId jumper = table.add({any_float(300, 700), 900, any_float(300, 700)});
    table.act(jumper, {}, 120);
    table.shoot(jumper, {static_cast<uint16_t>(any_int(0, 65535)),
                         static_cast<int16_t>(any_int(-kQuarterTurn, -12000))});
    RC_ASSERT(table.all<Pushed>().size() == 1U);
  });
}

TEST(Blasts, SpareGodsEditorsAndTheNewlySpawned) {
  Table table;
  const PlayerId shooter = table.add({512, 16, 512});
  const PlayerId god = table.add({560, 16, 512});
  const PlayerId editor = table.add({460, 16, 512});
  table.apply({SetGod{god, true}, Act{editor, {{}, button::kEditing}},
               ChangeMap{0, SetRule{*find_rule("spawn_protection"), 2}}});
  const PlayerId newcomer = table.add({512, 16, 560});
  table.shoot(shooter, kDown);
  EXPECT_EQ(table.all<Pushed>(), (std::vector<Pushed>{{shooter, shooter}}));
  table.act(newcomer, {kNorth, button::kFire});
  EXPECT_FALSE(table.player(newcomer).is_immune());
}

}  // namespace
}  // namespace qek::test
