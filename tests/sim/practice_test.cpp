#include "sim/zones/practice.hpp"

#include "sim/zones/medal.hpp"
#include "tests/support/property.hpp"
#include "tests/support/stage.hpp"

namespace qek {
namespace {

using namespace test;

constexpr std::string_view kPracticeLane = R"(
  rules arena
  rule pvp 0
  rule rocket_speed 100
  spawn 64 16 128 270
  start 32 16 32  128 400 224
  checkpoint 300 16 32  320 400 224
  checkpoint 300 16 500  320 400 540
  finish 700 16 32  760 400 224
)";

TEST(Practice, GoesOnExactlyAsThePlayerDidWhateverTheirOwnClockSays) {
  check_property(30, [] {
    const auto leap = [](Stage& stage, int ticks) {
      stage.hold(button::kForward | button::kJump | button::kFire, ticks, {kAlongX, -kQuarterTurn});
    };
    Stage original(kPracticeLane);
    leap(original, any_int(1, 100));
    Stage pupil(kPracticeLane);
    pupil.hold(button::kBack, any_int(0, 200));
    pupil.play({RestoreSavepoint{1, savepoint_of(original.player())}});
    leap(original, 60);
    leap(pupil, 60);
    RC_ASSERT(pupil.body() == original.body());
    RC_ASSERT(pupil.player().run.splits == original.player().run.splits);
    RC_ASSERT(pupil.player().run.clock(pupil.player().now()) ==
              original.player().run.clock(original.player().now()));
    RC_ASSERT(original.player().run.is_clean && !pupil.player().run.is_clean);
  });
}

TEST(Practice, IsIgnoredInAFightAndForASavepointOutOfRange) {
  const Savepoint saved{.body = {{500, 100, 500}}};
  Stage fight(concat(kPracticeLane, "rule pvp 1"));
  fight.play({RestoreSavepoint{1, saved}});
  EXPECT_TRUE(fight.events.empty());

  Stage stage(kPracticeLane);
  Savepoint armed = saved;
  armed.rockets.resize(Savepoint::kMaxRockets + 1);
  stage.play({RestoreSavepoint{1, {.body = {{NAN, 100, 500}}}}, RestoreSavepoint{1, armed}});
  EXPECT_TRUE(stage.events.empty() && stage.player().run.is_clean);
}

TEST(Practice, DoesNotReloadAnEditorsLauncherInAFight) {
  Stage fight(concat(kPracticeLane, "rule pvp 1"));
  fight.hold(button::kFire);
  fight.hold(button::kEditing);
  const uint16_t reload_ticks = fight.player().reload_ticks;
  fight.play({RestoreSavepoint{1, {.body = {{500, 100, 500}}}}});
  EXPECT_EQ(fight.body().position, Vec3(500, 100, 500));
  EXPECT_EQ(fight.player().reload_ticks, reload_ticks);
  EXPECT_GT(reload_ticks, 0);
}

TEST(Practice, FindsRoomWhereTheMapHasBeenBuiltOver) {
  Stage stage(concat(kPracticeLane, "build 480 16 480  520 48 520"));
  stage.play({RestoreSavepoint{1, {.body = {{500, 40, 500}}}}});
  EXPECT_EQ(stage.body().position, Vec3(500, 48, 500));
}

TEST(Practice, CannotMoveWhereTheNextCleanRunStarts) {
  Stage stage("rule pvp 0\nstart 0 16 0  300 100 300");
  const Vec3 spawn = stage.body().position;
  stage.play(
      {RestoreSavepoint{1, {.body = {{500, 100, 500}}, .run = {.spawn = {{290, 900, 290}}}}}});
  stage.hold(button::kRestart);
  EXPECT_EQ(stage.body().position, spawn);
}

TEST(Practice, ACheckpointFacesTheNextAndIsWhereAResetLeads) {
  Stage stage(concat(kPracticeLane, "reset 280 16 300  340 100 320"));
  stage.play({RestoreSavepoint{1, savepoint_at_checkpoint(stage.state.map, 0).value()}});
  EXPECT_EQ(stage.player().aim.yaw, 2 * kQuarterTurn);
  stage.hold_until(
      button::kForward, [&] { return stage.seen<Teleported>().size() == 2; }, 200,
      stage.player().aim);
  EXPECT_EQ(stage.seen<Teleported>().at(1).to.position, Vec3(310, 16, 128));
  EXPECT_EQ(savepoint_at_checkpoint(stage.state.map, 2), std::nullopt);
}

TEST(Medals, GoToTimesUpToAndIncludingTheirOwn) {
  const Rules rules = scripted("rule gold_time 12.3\nrule bronze_time 20").rules;
  EXPECT_EQ(medal_for(12'300, rules), Medal::gold);
  EXPECT_EQ(medal_for(12'301, rules), Medal::bronze);
  EXPECT_EQ(medal_for(20'001, rules), std::nullopt);
  EXPECT_EQ(medal_for(0, Rules()), std::nullopt);
}

}  // namespace
}  // namespace qek
