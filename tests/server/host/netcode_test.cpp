#include <gtest/gtest.h>

#include "maps/shipped.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

using wire::Cause;

const Conditions kPoorNetwork{.round_trip_ms = 200, .jitter_ms = 50};

Map arena() { return build_shipped_map("default").value(); }

// Runs, turns, and jumps off its own rockets.
void rocket_jump_about(SimulatedClient& player, uint64_t seed) {
  player.on_frame = [random = Random{seed}](SimulatedClient& self) mutable {
    if (random.below(12) != 0) return;
    const bool jumps = random.below(2) == 0;
    self.held = {
        {static_cast<uint16_t>(random.below(kFullTurn)),
         static_cast<int16_t>(jumps ? -15000 : -1000)},
        static_cast<uint16_t>(random.below(16) | button::kFire | (jumps ? button::kJump : 0))};
  };
}

// How many of a client's commands the host has yet to run.
int64_t commands_in_flight(const SimulatedMatch& match, const SimulatedClient& player) {
  return int64_t{player.client.self().commands} - match.player(player).commands;
}

TEST(Netcode, ALoneRocketJumperOnAPoorNetworkGetsNoCorrections) {
  const std::array<std::pair<double, double>, 4> rates{
      {{60, 1}, {30, 1.002}, {240, 0.998}, {144, 1.01}}};
  uint64_t seed = 0;
  for (const auto& [frames_per_second, clock_rate] : rates) {
    ++seed;
    SimulatedMatch match(seed % 2 == 0 ? arena() : Map{}, {.seed = seed, .bots = 0});
    Conditions conditions = kPoorNetwork;
    conditions.frames_per_second = frames_per_second;
    conditions.clock_rate = clock_rate;
    SimulatedClient& player = match.join("solo", conditions);
    rocket_jump_about(player, seed);
    int own_blasts = 0;
    match.on_tick = [&] {
      for (const Event& event : match.host.last_events()) {
        own_blasts += std::holds_alternative<Pushed>(event) ? 1 : 0;
      }
    };
    match.run(40);
    EXPECT_EQ(player.client.stats().corrections(), 0U);
    EXPECT_GT(own_blasts, 10);
    EXPECT_LT(commands_in_flight(match, player), 18);
  }
}

TEST(Netcode, ASixteenPlayerFightWithStallsEditsAndDriftExplainsEveryCorrection) {
  SimulatedMatch match(arena());
  Random random{5};
  for (int i = 0; i < 16; ++i) {
    Conditions conditions = kPoorNetwork;
    conditions.clock_rate = random.between(0.995F, 1.005F);
    rocket_jump_about(match.join(concat("fighter", i), conditions), i);
  }
  const double start = match.now();
  const uint64_t bytes_before = match.clients.back().client.stats().bytes_down;
  auto next = match.clients.begin();
  for (int second = 0; second < 15; ++second, ++next) {
    next->stalled_until = match.now() + random.between(0.1F, 1.5F);
    const IVec3 feet(match.player(*std::next(next)).body.position);
    match.clients.back().client.edit(
        second % 2 == 0 ? EditRequest(RegionEdit{EditOp::build, {feet - 24, feet + 24}}) : Undo{});
    if (second % 5 == 1) next->client.run_on_host("tp 100 200 100");
    if (second == 7) next->client.run_on_host("rule gravity 700");
    match.run(1);
  }
  client::NetStats total;
  for (const SimulatedClient& fighter : match.clients) {
    for (size_t cause = 0; cause < wire::kCauseNames.size(); ++cause) {
      total.corrections_by_cause[cause] += fighter.client.stats().corrections_by_cause[cause];
    }
  }
  EXPECT_EQ(total.corrections(Cause::unexplained), 0U);
  for (const Cause cause : {Cause::other_player, Cause::edit, Cause::stall, Cause::host_command}) {
    EXPECT_GT(total.corrections(cause), 0U) << wire::kCauseNames[static_cast<int>(cause)];
  }
  const auto bytes =
      static_cast<double>(match.clients.back().client.stats().bytes_down - bytes_before);
  EXPECT_LT(bytes / (match.now() - start), 16000);
}

TEST(Netcode, ACorrectionWithNoCauseIsCalledUnexplained) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("victim");
  match.run(1);
  player.tamper = [](Bytes& packet) {
    wire::ToClient decoded = decode_newest(packet);
    if (auto* own = std::get_if<wire::OwnState>(&decoded)) own->player.body.position.x += 1;
    packet = wire::protocol2::encode(decoded);
  };
  match.run(0.5);
  EXPECT_EQ(player.client.stats().corrections(Cause::unexplained), 1U);
}

TEST(Netcode, LocalTuningIsCorrectedAndBlamed) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("tuner");
  player.client.tune(*find_rule("move_speed"), 400);
  player.held = {{5 * kQuarterTurn / 2}, button::kForward};
  match.run(1);
  EXPECT_NEAR(glm::length(match.player(player).body.velocity), 280, 0.01);
  EXPECT_GT(player.client.stats().corrections(Cause::local_tuning), 10U);
  EXPECT_EQ(player.client.stats().corrections(),
            player.client.stats().corrections(Cause::local_tuning));
}

TEST(Netcode, SendingCommandsTooFastGainsNothing) {
  SimulatedMatch match;
  SimulatedClient& cheat = match.join("cheat", {.clock_rate = 3});
  match.run(2);
  const uint32_t before = match.player(cheat).commands;
  match.run(5);
  EXPECT_LE(match.player(cheat).commands - before, 301U);
}

TEST(Netcode, NeitherAStallNorAHiddenTabLeavesLastingDelay) {
  for (const bool is_hidden : {false, true}) {
    SimulatedMatch match;
    SimulatedClient& player = match.join("away", {.round_trip_ms = 100, .jitter_ms = 5});
    const auto jump_delay = [&] {
      const double pressed = match.now();
      player.held.buttons = button::kJump;
      match.run_until([&] { return !match.player(player).body.on_ground; });
      player.held.buttons = 0;
      return match.now() - pressed;
    };
    match.run(3);
    const double usual = jump_delay();
    EXPECT_LT(usual, 0.12);
    (is_hidden ? player.hidden_until : player.stalled_until) = match.now() + 5;
    match.run(5 + 2);
    EXPECT_LT(jump_delay(), usual + 2 * kTickSeconds) << (is_hidden ? "hidden" : "stalled");
    EXPECT_EQ(player.client.stats().corrections(Cause::unexplained), 0U);
  }
}

TEST(Netcode, ALongHiddenTabOnAPoorNetworkLeavesNoCorrectionsBehind) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("away", kPoorNetwork);
  player.hidden_until = match.now() + 60;
  match.run(60 + 3);
  const uint64_t before = player.client.stats().corrections();
  rocket_jump_about(player, 1);
  match.run(20);
  EXPECT_EQ(player.client.stats().corrections(), before);
}

TEST(Netcode, ALeaversLastRocketVanishesWithThem) {
  SimulatedMatch match;
  SimulatedClient& leaver = match.join("leaver");
  SimulatedClient& watcher = match.join("watcher", kPoorNetwork);
  match.ask(leaver, "tp 900 16 1000");
  match.run(2);
  leaver.held.buttons = button::kFire;
  ASSERT_TRUE(match.run_until([&] { return !match.player(leaver).rockets.empty(); }));
  match.host.disconnect(leaver);
  match.run(1);
  EXPECT_TRUE(watcher.scene.rockets.empty());
}

TEST(Netcode, AStalledPlayerFallsAfterAQuarterOfASecond) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("frozen");
  match.ask(player, "tp 500 900 500");
  player.stalled_until = match.now() + 10;
  match.run(0.1);
  const float height = match.player(player).body.position.y;
  match.run(0.1);
  EXPECT_EQ(match.player(player).body.position.y, height);
  match.run(3);
  EXPECT_EQ(match.player(player).body.position.y, 16);
}

TEST(Netcode, YourRocketAppearsAtOnceAndOnlyOnce) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("shooter", kPoorNetwork);
  match.ask(player, "tp 512 16 1000");
  match.run(1);
  int shots = 0;
  int blasts = 0;
  size_t most_rockets = 0;
  player.on_frame = [&](SimulatedClient& self) {
    self.held.buttons = 0;
    most_rockets = std::max(most_rockets, self.scene.rockets.size());
    for (const client::SceneEvent& shown : self.scene.events) {
      shots += std::holds_alternative<Fired>(shown.event) ? 1 : 0;
      blasts += std::holds_alternative<Exploded>(shown.event) ? 1 : 0;
    }
  };
  player.held.buttons = button::kFire;
  EXPECT_TRUE(match.run_until([&] { return most_rockets == 1; }, 2.1 * kTickSeconds));
  match.run(3);
  EXPECT_EQ(std::tuple(shots, blasts, most_rockets), std::tuple(1, 1, size_t{1}));
}

// The slowest and fastest that something moves from one frame to the next.
struct SpeedRange {
  float slowest = 1e9;
  float fastest = 0;
  std::optional<Vec3> last;

  void add(Vec3 position, double frames_per_second) {
    if (last) {
      const auto speed = static_cast<float>(glm::distance(position, *last) * frames_per_second);
      slowest = std::min(slowest, speed);
      fastest = std::max(fastest, speed);
    }
    last = position;
  }
};

TEST(Netcode, MotionIsSmoothAndEquallyFastAtAnyFrameRate) {
  for (const double frames_per_second : {30, 60, 240}) {
    SimulatedMatch match;
    const Conditions conditions{
        .round_trip_ms = 120, .jitter_ms = 20, .frames_per_second = frames_per_second};
    SimulatedClient& runner = match.join("runner", conditions);
    SimulatedClient& watcher = match.join("watcher", conditions);
    match.ask(runner, "tp 512 16 1000");
    match.run(5);
    runner.held.buttons = button::kForward;
    match.run(0.7);
    SpeedRange own;
    SpeedRange seen;
    // The test's clock has 480 slices a second, which a frame may miss by one.
    const auto pace = [&, last = match.now()]() mutable {
      return 1 / (match.now() - std::exchange(last, match.now()));
    };
    runner.on_frame = [&, pace = pace](SimulatedClient& self) mutable {
      own.add(self.scene.camera.eye, pace());
    };
    watcher.on_frame = [&, pace = pace](SimulatedClient& self) mutable {
      seen.add(self.scene.players.at(1).position, pace());
    };
    match.run(2.5);
    EXPECT_GT(own.slowest, 280 * 0.91) << frames_per_second;
    EXPECT_LT(own.fastest, 280 * 1.09) << frames_per_second;
    EXPECT_GT(seen.slowest, 280 * 0.89) << frames_per_second;
    EXPECT_LT(seen.fastest, 280 * 1.11) << frames_per_second;
  }
}

TEST(Netcode, ACorrectionFadesOutAndATeleportSnaps) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("moved");
  player.client.run_on_host("tp 900 16 900");
  ASSERT_TRUE(match.run_until([&] { return player.scene.camera.eye.x > 400; }));
  EXPECT_EQ(player.scene.camera.eye, Vec3(900, 64, 900));

  player.tamper = [](Bytes& packet) {
    wire::ToClient decoded = decode_newest(packet);
    if (auto* own = std::get_if<wire::OwnState>(&decoded)) own->player.body.position.x = 940;
    packet = wire::protocol2::encode(decoded);
  };
  ASSERT_TRUE(match.run_until([&] { return player.scene.camera.eye.x > 900; }));
  EXPECT_LT(player.scene.camera.eye.x, 920);
  match.run(0.11);
  EXPECT_GT(player.scene.camera.eye.x, 938);
}

}  // namespace
}  // namespace qek::test
