#include "frontends/client/netcode/desync_log.hpp"

#include "replay/misprediction.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::client {
namespace {

using replay::Misprediction;
using test::NamesField;
using test::value_of;

// Ada stands on the floor plane over a poor connection, and the host records.
struct ReportedMatch {
  ReportedMatch() : recorder(match.host.state(), {}), ada(join()) { match.run(1); }

  test::SimulatedClient& join() {
    match.on_tick = [this] {
      recorder.record(match.host.last_inputs(), match.host.last_events(), match.host.state());
    };
    return match.join("Ada", {.round_trip_ms = 100, .jitter_ms = 20});
  }

  void run_in_circles(double seconds) {
    ada.on_frame = [](test::SimulatedClient& self) { self.held.aim.yaw += 300; };
    ada.held.buttons = button::kForward | button::kFire;
    ada.held.aim.pitch = -3000;
    match.run(seconds);
  }

  replay::DesyncReport report() {
    const Bytes file = value_of(ada.client.desync_log().take_report());
    return value_of(replay::read_desync_report(replay::memory_source(file)));
  }

  Result<replay::Mispredictions> line_up(const replay::DesyncReport& report) const {
    const Bytes recording = recorder.file(match.host.state());
    return find_mispredictions(report, *recording_timeline(test::replayer_of(recording)));
  }

  test::SimulatedMatch match{{.spawns = {{{500, 16, 500}}}}};
  replay::MemoryRecorder recorder;
  test::SimulatedClient& ada;
};

TEST(DesyncReport, AHealthyClientsLastSecondsAllMatchTheRecording) {
  ReportedMatch game;
  game.run_in_circles(20);
  const replay::DesyncReport report = game.report();
  EXPECT_EQ(report.predictions.size(), kDesyncLogTicks);
  EXPECT_EQ(report.predictions.back().player, game.ada.client.self());
  const replay::Mispredictions found = value_of(game.line_up(report));
  EXPECT_GT(found.compared, kDesyncLogTicks * 9 / 10);
  EXPECT_EQ(found.runs.size(), 0);
}

TEST(DesyncReport, LocalTuningIsNamedByItsRuleAndTheFirstCommandThatItChanged) {
  ReportedMatch game;
  game.ada.client.tune(*find_rule("move_speed"), 400);
  game.match.run(1);
  const uint32_t first_step = game.ada.client.self().commands + 1;
  game.run_in_circles(2);
  const replay::DesyncReport report = game.report();

  const Misprediction run = value_of(game.line_up(report)).runs.at(0);
  EXPECT_EQ(run.command, first_step);
  EXPECT_EQ(run.cause, Misprediction::Cause::map);
  ASSERT_THAT(run.in_cause, testing::ElementsAre(NamesField("map", "rules.move_speed")));
  EXPECT_EQ(run.in_cause[0].left.value, "400.0");
  EXPECT_EQ(run.in_cause[0].right.value, "280.0");
  EXPECT_THAT(run.in_player, testing::Contains(NamesField("player 1", "body.velocity.z")));

  const auto alone = value_of(find_mispredictions(report, *server_timeline(report)));
  EXPECT_EQ(alone.runs.at(0).cause, Misprediction::Cause::unknown);
}

TEST(DesyncReport, AHostCommandIsFromOutsideAndDeathIsNoDesync) {
  ReportedMatch game;
  game.run_in_circles(1);
  game.match.ask(game.ada, "tp 300 16 300");
  game.match.run(1);
  game.ada.client.run_on_host("kill");
  game.match.run(5);
  const std::vector<Misprediction> runs = value_of(game.line_up(game.report())).runs;
  ASSERT_GE(runs.size(), 2);
  EXPECT_THAT(runs[0].happening, testing::StartsWith("teleport"));
  for (const Misprediction& run : runs) EXPECT_EQ(run.cause, Misprediction::Cause::outside);
}

TEST(DesyncReport, AStallIsADivergenceOfTheInputs) {
  ReportedMatch game;
  game.run_in_circles(1);
  game.ada.stalled_until = game.match.now() + 0.8;
  game.match.run(3);
  const Misprediction run = value_of(game.line_up(game.report())).runs.at(0);
  EXPECT_EQ(run.cause, Misprediction::Cause::inputs);
  EXPECT_FALSE(run.in_cause.empty());
}

TEST(DesyncReport, OneWrongBitWithNoCauseIsTheSimulations) {
  ReportedMatch game;
  game.run_in_circles(2);
  replay::DesyncReport report = game.report();
  Player& predicted = report.predictions.at(100).player;
  predicted.body.position.x = std::nextafter(predicted.body.position.x, 0.0F);
  const std::vector<Misprediction> runs = value_of(game.line_up(report)).runs;
  ASSERT_EQ(runs.size(), 1);
  EXPECT_EQ(runs[0].command, predicted.commands);
  EXPECT_EQ(runs[0].cause, Misprediction::Cause::simulation);
  EXPECT_THAT(runs[0].in_player, testing::ElementsAre(NamesField("player 1", "body.position.x")));
}

TEST(DesyncReport, AnUnexplainedCorrectionKeepsAReportUntilItIsTaken) {
  ReportedMatch game;
  EXPECT_FALSE(game.ada.client.desync_log().has_kept_report());
  game.ada.tamper = [](Bytes& packet) {
    wire::ToClient decoded = test::decode_newest(packet);
    if (auto* own = std::get_if<wire::OwnState>(&decoded)) {
      own->player.body.position.x += 1;
      packet = wire::protocol2::encode(decoded);
    }
  };
  game.match.run(0.1);
  game.ada.tamper = nullptr;
  const uint32_t tick = game.match.host.state().tick;
  game.match.run(20);
  const replay::DesyncReport report = game.report();
  EXPECT_EQ(report.reason, "after an unexplained correction");
  EXPECT_LE(report.server_states.back().tick, tick);
  EXPECT_FALSE(game.ada.client.desync_log().has_kept_report());
}

TEST(DesyncReport, AnotherMatchsRecordingIsRefused) {
  ReportedMatch game;
  const Bytes other = test::brawl_file(200);
  const auto found =
      find_mispredictions(game.report(), *recording_timeline(test::replayer_of(other)));
  EXPECT_THAT(test::error_of(found), testing::HasSubstr("is it the right match"));
}

TEST(DesyncReport, ThereIsNoneBeforeTheServerHasSpoken) {
  EXPECT_EQ(test::error_of(DesyncLog().take_report()), "there is nothing to report yet");
}

}  // namespace
}  // namespace qek::client
