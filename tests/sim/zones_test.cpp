#include <gmock/gmock.h>

#include "sim/zones/pad.hpp"
#include "tests/support/stage.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

using button::kForward;
using testing::ElementsAre;

// A straight run along +x. At 280 a second, its 372 from start to finish take 1,328.6 ms.
constexpr std::string_view kStraight = R"(
  spawn 100 16 512 270
  start 64 16 448  200 80 576
  checkpoint 300 16 448  302 80 576
  checkpoint 400 16 448  402 80 576
  finish 600 16 448  602 80 576
)";

std::vector<RunMark> marks_of(const Stage& stage) {
  std::vector<RunMark> marks;
  for (const RunMarked& marked : stage.seen<RunMarked>()) marks.push_back(marked.mark);
  return marks;
}

void run_to(Stage& stage, float x) {
  ASSERT_GE(stage.hold_until(kForward, [&] { return stage.body().position.x >= x; }), 0);
}

TEST(Runs, AreTimedFromLeavingTheStartToTouchingTheFinishWithinTheTick) {
  for (const float start : {100.0F, 101.3F, 103.9F}) {
    Stage stage(kStraight);
    stage.body().position.x = start;
    run_to(stage, 700);
    EXPECT_THAT(marks_of(stage), ElementsAre(RunMark::start, RunMark::checkpoint,
                                             RunMark::checkpoint, RunMark::finish));
    const qek::Run& run = stage.player().run;
    EXPECT_THAT(run.splits, ElementsAre(257, 614));
    EXPECT_EQ(run.milliseconds, 1328);
    EXPECT_EQ(run.clock(stage.player().now()), 1328);
    EXPECT_TRUE(stage.seen<RunMarked>().back().is_clean);
  }
}

TEST(Runs, CountThePlayersOwnCommandsAndNotTheHostsTicks) {
  Stage stage(kStraight);
  const Act act{1, {{kAlongX}, kForward}};
  for (int tick = 0; tick < 200; ++tick) stage.play(std::vector<Input>(tick % 3, act));
  EXPECT_EQ(stage.player().run.milliseconds, 1328);
}

TEST(Runs, NeedEveryCheckpointInTheOrderWritten) {
  Stage stage(concat(kStraight, "checkpoint 250 16 448  252 80 576"));
  run_to(stage, 700);
  EXPECT_EQ(marks_of(stage).back(), RunMark::early_finish);
  EXPECT_EQ(stage.player().run.phase, RunPhase::running);
  stage.hold_until(button::kBack, [&] { return stage.body().position.x < 250; });
  run_to(stage, 700);
  EXPECT_EQ(marks_of(stage).back(), RunMark::finish);
  EXPECT_EQ(stage.player().run.splits.size(), 3);
}

TEST(Runs, BeginAgainOnLeavingTheStartAgain) {
  Stage stage(kStraight);
  run_to(stage, 350);
  stage.hold_until(button::kBack, [&] { return stage.body().position.x < 110; });
  run_to(stage, 700);
  EXPECT_EQ(stage.player().run.milliseconds, 1328);
}

TEST(Runs, AreSpoiltByAnythingButThePlayersOwnPlay) {
  const auto is_clean_after = [](const std::vector<Input>& inputs) {
    Stage stage(kStraight);
    run_to(stage, 350);
    stage.play(inputs);
    run_to(stage, 700);
    return stage.seen<RunMarked>().back().is_clean;
  };
  EXPECT_FALSE(is_clean_after({Act{1, {{kAlongX}, button::kEditing}}}));
  EXPECT_FALSE(is_clean_after({Teleport{1, {360, 16, 512}}}));
  EXPECT_FALSE(is_clean_after({SetGod{1, true}, SetGod{1, false}}));
  EXPECT_FALSE(
      is_clean_after({ChangeMap{0, RegionEdit{EditOp::build, {{0, 900, 0}, {2, 902, 2}}}}}));
  EXPECT_FALSE(is_clean_after({ChangeMap{0, SetRule{*find_rule("gravity"), 500}}}));
  EXPECT_FALSE(is_clean_after(
      {ChangeMap{0, SpliceZones{4, 0, {{ZoneKind::reset, {{0, 0, 0}, {2, 2, 2}}}}}}}));
  EXPECT_TRUE(is_clean_after(
      {ChangeMap{0, SetTitle{"Dash"}}, ChangeMap{0, SetBots{1, 1}}, Rename{1, "Ann"}}));
  const Zone sign{.kind = ZoneKind::sign, .text = "Go"};
  EXPECT_TRUE(
      is_clean_after({ChangeMap{0, SetRule{*find_rule("gold_time"), 5}},
                      ChangeMap{0, SpliceZones{1, 0, {sign}}}, ChangeMap{0, SpliceZones{1, 1}}}));
  EXPECT_FALSE(is_clean_after({ChangeMap{0, SpliceZones{1, 1, {sign}}}}));
}

TEST(Runs, AreSpoiltByBeingBuriedSinceTheTickAndNotTheirCommandsDigsThemOut) {
  Stage stage(concat(kStraight, "teleport 250 16 448  252 80 576  500 16 200\n",
                     "build 402 16 102  598 218 298"));
  stage.hold_until(kForward, [&] { return !stage.seen<Teleported>().empty(); });
  EXPECT_EQ(stage.seen<Displaced>().size(), 1);
  EXPECT_FALSE(stage.player().run.is_clean);
}

TEST(Runs, BeginAtTheSpawnsInTheStartIfItHasAny) {
  Stage stage("spawn 100 16 512\nspawn 500 16 512\nspawn 900 16 512");
  stage.player().run.spawn = stage.state.map.spawns[2];
  stage.play(
      {ChangeMap{0, SpliceZones{0, 0, {{ZoneKind::start, {{64, 16, 448}, {200, 80, 576}}}}}}});
  stage.hold(button::kRestart);
  EXPECT_EQ(stage.body().position.x, 100);
  for (int again = 0; again < 20; ++again) {
    stage.play({Spawn{1}});
    EXPECT_EQ(stage.body().position.x, 100);
  }
}

TEST(Restarting, PutsThePlayerAtTheSpawnAtOnceWithNoRocketsAndACleanRun) {
  Stage stage(concat(kStraight, "rule rocket_speed 20"));
  run_to(stage, 350);
  stage.play({Teleport{1, {380, 16, 512}}});
  stage.hold(kForward | button::kFire);
  stage.hold(kForward | button::kRestart, 1, {0});
  EXPECT_EQ(stage.body(), (Body{{100, 16, 512}, Vec3(0), true}));
  EXPECT_EQ(stage.player().aim.yaw, kAlongX);
  EXPECT_THAT(stage.player().rockets, testing::IsEmpty());
  EXPECT_EQ(stage.player().reload_ticks, 0);
  stage.hold(kForward | button::kRestart, 130);  // holding it does no more
  EXPECT_EQ(stage.seen<RunMarked>().back(), (RunMarked{1, RunMark::finish, 2, 1328, true}));
}

TEST(Restarting, IsNoWayOutOfAFight) {
  Stage stage("spawn 100 16 512");
  run_to(stage, 300);
  stage.hold(button::kRestart);
  EXPECT_GE(stage.body().position.x, 300);
}

TEST(Resets, SendThePlayerToTheLastCheckpointOrElseTheSpawnAndTheClockRunsOn) {
  for (const auto& [x, back] : {std::pair{250, 100.0F}, {350, 301.0F}, {500, 401.0F}}) {
    Stage stage(concat(kStraight, "reset ", x, " 16 448  ", x + 2, " 20 576"));
    stage.hold_until(kForward, [&] { return !stage.seen<Teleported>().empty(); });
    EXPECT_EQ(stage.body(), (Body{{back, 16, 512}, Vec3(0), true}));
    const Moment started = stage.player().run.started;
    stage.hold(kForward, 200);
    EXPECT_EQ(stage.player().run.started, started);
    EXPECT_TRUE(stage.player().run.is_clean);
  }
}

TEST(Resets, KeepTheClockOnlyUntilTheStartHasBeenLeftOnce) {
  Stage stage(concat(kStraight, "reset 280 16 448  282 20 576"));
  stage.hold_until(kForward, [&] { return !stage.seen<Teleported>().empty(); });
  const Moment started = stage.player().run.started;
  run_to(stage, 230);
  EXPECT_EQ(stage.player().run.started, started);
  stage.hold_until(button::kBack, [&] { return stage.body().position.x < 110; });
  run_to(stage, 230);
  EXPECT_NE(stage.player().run.started, started);
}

TEST(Resets, CannotBeCrossedCleanlyFromACheckpointThatIsSunkInThem) {
  Stage stage(concat(kStraight, "reset 301 16 448  590 20 576"));
  run_to(stage, 700);
  EXPECT_EQ(marks_of(stage).back(), RunMark::finish);
  EXPECT_FALSE(stage.seen<RunMarked>().back().is_clean);
}

TEST(Teleports, KeepSpeedAndTurnItOnlyIfTheyHaveAYaw) {
  for (const bool turns : {false, true}) {
    Stage stage(
        concat("spawn 100 16 512\nteleport 300 16 448  302 80 576  700 16 700", turns ? " 0" : ""));
    stage.hold_until(kForward, [&] { return !stage.seen<Teleported>().empty(); });
    EXPECT_EQ(stage.body().position, Vec3(700, 16, 700));
    EXPECT_LT(glm::distance(stage.body().velocity, turns ? Vec3(0, 0, -280) : Vec3(280, 0, 0)),
              0.01F);
    EXPECT_EQ(stage.player().aim.yaw, turns ? 0 : kAlongX);
  }
}

TEST(Teleports, TwoThatLeadIntoEachOtherWorkBothWays) {
  Stage stage(R"(spawn 100 16 512
    teleport 300 16 480  332 80 544  716 16 512
    teleport 700 16 480  732 80 544  316 16 512)");
  run_to(stage, 800);
  stage.hold_until(button::kBack, [&] { return stage.body().position.x < 200; });
  EXPECT_EQ(stage.seen<Teleported>().size(), 2);
}

TEST(Teleports, ActOnSomeoneWhoStandsInThemOnlyWhenTheyAreNew) {
  Stage stage(R"(spawn 100 16 512
    teleport 300 16 480  332 80 544  716 16 512
    teleport 700 16 480  732 80 544  316 16 512)");
  run_to(stage, 700);
  stage.play({ChangeMap{0, SpliceZones{2, 0, {{ZoneKind::reset, {{0, 0, 0}, {2, 2, 2}}}}}}});
  stage.hold(0, 5);
  EXPECT_EQ(stage.seen<Teleported>().size(), 1);
  stage.play({ChangeMap{0, SpliceZones{1, 1, {stage.state.map.zones[1]}}}});
  stage.hold(0, 5);
  EXPECT_EQ(stage.seen<Teleported>().size(), 2);
}

TEST(Teleports, ChainsAndLoopsOfAnyLengthEnd) {
  for (const int count : {1, 2, 3, 8, 9, 1024}) {
    std::string script = "spawn 16 16 16\n";
    const auto corner = [](int index) {
      return IVec3(index % 16 * 64, 16 + index / 256 * 128, index / 16 % 16 * 64);
    };
    for (int index = 0; index < count; ++index) {
      const IVec3 min = corner(index);
      const IVec3 to = corner((index + 1) % count) + IVec3(16, 0, 16);
      script += script_line_of({ZoneKind::teleport, {min, min + 32}, to}) + '\n';
    }
    Stage stage(script);
    stage.hold(0, 10);
    EXPECT_LE(stage.seen<Teleported>().size(), 1) << count;
    EXPECT_EQ(stage.body().position.z, 16);
    EXPECT_LE(stage.body().position.x, 16 + 8 * 64);
  }
}

TEST(Zones, AreNeverMissedAtAnySpeed) {
  check_property(200, [] {
    const float scale = kScales[any_int(0, 2)];
    const int x = any_int(300, 600);
    const std::string kind = any_bool() ? "checkpoint " : "reset ";
    Stage stage(concat("rule max_speed 20000\nrule gravity 0\nrule scale ", scale,
                       "\nspawn 100 500 512\n", kind, x, " 504 512  ", x + 1, " 505 513"));
    stage.body().velocity = {any_float(500, 20000) * scale, 0, 0};
    stage.hold_until(0, [&] { return !stage.events.empty() || stage.body().position.x > 900; });
    RC_ASSERT(stage.events.size() == 1U);
  });
}

TEST(Zones, AreNotEnteredByTouchingNorByAnEditor) {
  Stage stage(
      "spawn 100 16 512\nreset 200 0 0  300 16 1024\nreset 200 16 526  300 80 600\nreset 600 16 0  "
      "700 80 1024");
  run_to(stage, 500);
  stage.hold(kForward | button::kEditing, 60);
  EXPECT_THAT(stage.seen<Teleported>(), testing::IsEmpty());
  EXPECT_GT(stage.body().position.x, 750);
}

TEST(Pads, ThrowThePlayerInAnArcThatComesDownOnTheirPoint) {
  check_property(150, [] {
    const float scale = kScales[any_int(0, 2)];
    const Vec3 target(any_float(400, 900), any_float(16, 500), any_float(100, 900));
    Map map = scripted(
        concat("rule gravity ", any_int(200, 2000), "\nrule scale ", scale, "\nspawn 100 16 512"));
    map.zones = Zones({{ZoneKind::pad, {{200, 16, 480}, {232, 18, 544}}, target}});
    Stage stage(map);
    stage.hold_until(kForward, [&] { return !stage.seen<Launched>().empty(); });
    const Throw flight = throw_between(stage.body().position, target, map.rules);
    stage.hold(0, flight.ticks - 1);
    RC_ASSERT(stage.body().velocity.y < 0.0F);
    stage.hold(0);
    RC_ASSERT(glm::distance(stage.body().position, target) < 0.1F);
    RC_ASSERT(stage.seen<Launched>().size() == 1U);
  });
}

TEST(Pvp, WithoutItRocketsAndBlastsIgnoreAllButTheirOwner) {
  Stage stage("rule pvp 0\nspawn 100 16 512\nbuild 220 16 448  240 200 576");
  stage.add_player(2, {190, 16, 512});
  stage.hold(button::kFire, 10);
  EXPECT_EQ(stage.seen<Exploded>().at(0).position.x, 220);
  EXPECT_EQ(stage.player(2).health, kFullHealth);
  EXPECT_EQ(stage.player(2).body.velocity, Vec3(0));
  stage.hold(button::kFire, 30, {0, -kQuarterTurn});
  EXPECT_GT(stage.body().position.y, 30);
}

TEST(SimulationOne, IgnoresAllOfIt) {
  Stage stage(scripted("spawn 100 16 512"), 1);
  const Map before = stage.state.map;
  stage.play({ChangeMap{0, SetRule{*find_rule("scale"), 0.5F}}, ChangeMap{0, SetTitle{"New"}},
              ChangeMap{0, SpliceZones{0, 0, {{ZoneKind::reset, {{0, 0, 0}, {2, 2, 2}}}}}}});
  EXPECT_EQ(stage.state.map, before);
  stage.play({LoadMap{"small", scripted("spawn 100 16 512\nrule scale 0.5\nstart 0 0 0  8 8 8")}});
  EXPECT_EQ(stage.state.map, before);
}

}  // namespace
}  // namespace qek::test
