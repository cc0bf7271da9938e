#include "tests/support/runs.hpp"

#include <gmock/gmock.h>

#include "replay/replayer.hpp"
#include "replay/runs/found_run.hpp"
#include "replay/runs/run_recording.hpp"
#include "replay/verify.hpp"
#include "tests/support/property.hpp"
#include "tests/support/slopes.hpp"

namespace qek::replay {
namespace {

using namespace test;
using testing::HasSubstr;

// A stage whose runs are collected.
struct Meeting : Stage {
  explicit Meeting(std::string_view script = kLane) : Stage(script) { step_with({Spawn{1}}); }

  void step_with(const std::vector<Input>& inputs) {
    events.clear();
    play(inputs);
    for (FinishedRun& run : collector.follow(inputs, events, state)) runs.push_back(std::move(run));
  }
  void press(uint16_t buttons, int ticks = 1) {
    for (; ticks > 0; --ticks) step_with({Act{1, {{kAlongX}, buttons}}});
  }
  void run_to_finish() {
    while (player().run.phase != RunPhase::finished) press(button::kForward);
  }

  RunCollector collector{state};
  std::vector<FinishedRun> runs;
};

std::optional<RunTime> time_alone(const Map& map, const RecordedRun& run) {
  Collider collider;
  return time_run(map, run, collider);
}

TEST(Runs, TakeTheSameTimeAloneAsInTheMatchWhateverTheTicksHeld) {
  size_t collected = 0;
  check_property(40, [&] {
    Meeting meeting(concat(kLane, "spawn 64 40 64 270\nreset 400 100 32  440 400 224"));
    meeting.step_with({Join{2, "other"}, Spawn{2}});
    uint16_t buttons = 0;
    for (int tick = 0; tick < 500; ++tick) {
      std::vector<Input> inputs{Act{2, {{0, -kQuarterTurn}, button::kFire}}};
      for (int commands = any_int(0, 2); commands > 0; --commands) {
        if (any_int(0, 600) == 600) inputs.emplace_back(Spawn{1});
        if (any_int(0, 9) == 0) {
          buttons = any_int(0, 3) == 0 ? 0 : button::kForward;
          if (any_int(0, 5) == 0) buttons |= button::kJump | button::kFire;
          const bool is_done = meeting.player().run.phase == RunPhase::finished;
          if (any_int(0, is_done ? 1 : 60) == 1) buttons |= button::kRestart;
        }
        inputs.emplace_back(Act{1, {{kAlongX, -kQuarterTurn}, buttons}});
      }
      meeting.step_with(inputs);
    }
    for (const FinishedRun& run : meeting.runs) {
      if (run.player != 1) continue;
      ++collected;
      RC_ASSERT(run.is_clean);
      RC_ASSERT(time_alone(meeting.state.map, run.recorded()) == run.time);
    }
  });
  EXPECT_GT(collected, 10U);
}

TEST(Runs, AreKeptWhenARestartFollowsTheFinishInOneTick) {
  Meeting meeting;
  const RecordedRun run = run_along(meeting.state.map);
  meeting.press(button::kForward, static_cast<int>(run.commands.size()) - 1);
  meeting.step_with({Act{1, run.commands.back()}, Act{1, {{}, button::kRestart}}});
  meeting.run_to_finish();
  ASSERT_EQ(meeting.runs.size(), 2U);
  for (const FinishedRun& each : meeting.runs) {
    EXPECT_EQ(each.recorded(), run);
    EXPECT_EQ(each.time.splits.size(), 2U);
  }
}

TEST(Runs, ShareTheirCommandsWhenTheyAreLapsWithNoRestart) {
  Map loop = run_map_script(concat(kLane, "teleport 740 16 32  760 400 224  100 16 128")).value();
  const RecordedRun laps{.spawn = loop.spawns[0],
                         .commands = std::vector<Command>(600, {{kAlongX}, button::kForward})};
  const Bytes file = recording_of(loop, laps, {"loop", "ann"});
  Replayer replayer = Replayer::open(memory_source(file)).value();
  std::vector<FoundRun> found;
  for_each_run(
      replayer, [&] { return replayer.advance().value(); },
      [&](FoundRun run) { found.push_back(std::move(run)); });
  ASSERT_EQ(found.size(), 4U);
  for (const FoundRun& lap : found) {
    EXPECT_EQ(lap.since_restart, found[0].since_restart);
    EXPECT_EQ(time_alone(loop, lap.recorded()), lap.time);
  }
}

TEST(Runs, KeepTheirTimeWhenTheNextLapBeginsInTheSameTickOfTheHost) {
  Meeting meeting(R"(spawn 64 16 128 270
    start 32 16 32  128 400 224
    finish 300 16 32  320 400 224
    teleport 301 16 32  320 400 224  141.5 16 128)");
  while (meeting.runs.empty()) meeting.press(button::kForward);
  RecordedRun run = meeting.runs[0].recorded();
  run.commands.push_back(run.commands.back());
  Collider collider;
  LoneRun lone(meeting.state.map, run.spawn, collider);
  for (const Command& command : run.commands) lone.play(command);
  ASSERT_EQ(lone.player().run.phase, RunPhase::running);
  EXPECT_EQ(time_alone(meeting.state.map, run), meeting.runs[0].time);
}

TEST(Runs, LeaveOutTheWaitBeforeTheStart) {
  Meeting meeting;
  meeting.press(0, 600);
  meeting.run_to_finish();
  const FinishedRun& run = meeting.runs.at(0);
  EXPECT_EQ(run.recorded().commands.size(), run_along(meeting.state.map).commands.size() + 1);
  EXPECT_EQ(time_alone(meeting.state.map, run.recorded()), run.time);
  EXPECT_NEAR(run.finish_tick - *run.start_tick, run.time.milliseconds * 0.06, 1);
}

TEST(Runs, HaveATimeButNoCommandsOnceSpoilt) {
  Meeting meeting;
  meeting.press(button::kForward, 60);
  meeting.step_with({Teleport{1, meeting.body().position}});
  meeting.run_to_finish();
  EXPECT_FALSE(meeting.runs.at(0).is_clean);
  EXPECT_FALSE(meeting.runs[0].is_recorded());
  EXPECT_EQ(meeting.runs[0].time.milliseconds, meeting.player().run.milliseconds);
}

TEST(Runs, MakeARecordingThatVerifiesAndHoldsTheSameRun) {
  const Map map = scripted(kLane);
  const RecordedRun run = run_along(map, 30);
  const Bytes file = recording_of(map, run, {"lane", "Zoë", {"test"}});
  const Verdict verdict = verify_recording(memory_source(file));
  EXPECT_TRUE(verdict.is_ok() && verdict.is_complete);

  Replayer replayer = value_of(Replayer::open(memory_source(file)));
  RunCollector collector(replayer.state());
  std::vector<FinishedRun> found;
  while (found.empty() && value_of(replayer.advance())) {
    found = collector.follow(replayer.inputs(), replayer.events(), replayer.state());
  }
  EXPECT_EQ(found.at(0).recorded(), run);
}

TEST(Runs, StartFromTheMapsOwnSpawnWhateverTheyClaim) {
  const Map map = scripted(kLane);
  RecordedRun run = run_along(map);
  const auto honest = time_alone(map, run);
  run.spawn.position = {120, 300, 128};
  EXPECT_EQ(time_alone(map, run), honest.value());
  run.commands.pop_back();
  EXPECT_EQ(time_alone(map, run), std::nullopt);
}

TEST(Runs, ReadBackAsWrittenAndRefuseWhatIsNot) {
  const RecordedRun run = run_along(scripted(kLane), 5);
  Bytes bytes = encode_run(run);
  EXPECT_EQ(value_of(decode_run(bytes)), run);
  bytes.pop_back();
  EXPECT_THAT(error_of(decode_run(bytes)), HasSubstr("damaged"));
  bytes[0] = kSimVersion + 1;
  EXPECT_THAT(error_of(decode_run(bytes)), HasSubstr("newer"));
  const RecordedRun endless{.commands = std::vector<Command>(kMaxRunCommands + 1)};
  EXPECT_THAT(error_of(decode_run(encode_run(endless))), HasSubstr("30 minutes"));
}

TEST(Runs, ACoursesHashIgnoresOnlyWhatNoRunDependsOn) {
  const auto hash_with = [](std::string_view line) {
    return hash_course(scripted(concat(kLane, line)));
  };
  for (const char* line : {"title Lane", "bots 3 hard", "rule gold_time 3", "sign 9 9 9 Go"}) {
    EXPECT_EQ(hash_with(line), hash_with("")) << line;
  }
  for (const char* line :
       {"build 0 0 0 8 32 8", "rule gravity 801", "spawn 64 16 64", "reset 0 0 0 8 8 8"}) {
    EXPECT_NE(hash_with(line), hash_with("")) << line;
  }
  EXPECT_NE(hash_course({low_slope()}), hash_course({high_slope()}));
}

}  // namespace
}  // namespace qek::replay
