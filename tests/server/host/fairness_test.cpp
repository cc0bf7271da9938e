// What one client does must not cost the others anything.

#include <gtest/gtest.h>

#include <set>

#include "server/host/editing/workbenches.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

// A base client that keeps what it is sent.
struct BaseLink : host::Link {
  std::vector<wire::ToClient> packets;

  void send(SharedBytes packet) override {
    packets.push_back(wire::decode_to_client(*packet).value());
  }
  void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {}
  size_t queued_bytes() const override { return 0; }
};

TEST(Fairness, LeavingAndReturningDoesNotSkipTheRespawnDelay) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("impatient");
  match.ask(player, "hp 0");
  player.client.set_playing(false);
  player.client.set_playing(true);
  match.run(2.5);
  EXPECT_FALSE(match.player(player).is_alive());
  match.run(0.6);
  EXPECT_TRUE(match.player(player).is_alive());
}

TEST(Fairness, RespawningOverAndOverBuysFewShots) {
  SimulatedMatch match;
  SimulatedClient& player = match.join("spammer");
  int spawns = 0;
  int shots = 0;
  match.on_tick = [&] {
    player.client.run_on_host("kill");
    for (const Event& event : match.host.last_events()) {
      spawns += std::holds_alternative<Spawned>(event) ? 1 : 0;
      shots += std::holds_alternative<Fired>(event) ? 1 : 0;
    }
  };
  match.run(1);
  player.held.buttons = button::kFire;
  match.run(9);
  EXPECT_LE(spawns, 3 + 5);
  EXPECT_LE(shots, 18 + 5);
}

TEST(Fairness, AFloodOfListingsDoesNotKeepAnEditorWaiting) {
  SimulatedMatch match;
  SimulatedClient& mapper = match.join("mapper");
  for (int visit = 0; visit < 40; ++visit) {
    BaseLink pest;
    match.host.connect(pest, "192.0.2.7");
    for (int ask = 0; ask < 1200; ++ask) match.host.receive(pest, wire::encode(wire::ListMaps{}));
    match.host.disconnect(pest);
  }
  mapper.client.edit(block_edit(0));
  match.run(0.1);
  EXPECT_FALSE(match.host.state().map.world.is_empty());
}

TEST(Fairness, AKickCancelsTheEditsThatAreStillWaiting) {
  SimulatedMatch match;
  SimulatedClient& admin = match.join("admin");
  BaseLink vandal;
  match.host.connect(vandal, "192.0.2.7");
  for (int place = 0; place < 100; ++place) {
    match.host.receive(vandal, wire::encode(wire::EditRegion{block_edit(place)}));
  }
  match.host.receive(admin, wire::encode(wire::ConsoleLine{"kick 2"}));
  match.run(0.5);
  EXPECT_TRUE(match.host.state().map.world.is_empty());
}

TEST(Fairness, AnEditMeantForOneMapNeverLandsOnTheNext) {
  SimulatedMatch match;
  BaseLink loader;
  BaseLink other;
  match.host.connect(loader, "192.0.2.7");
  match.host.connect(other, "192.0.2.8");
  match.host.receive(loader, wire::encode(wire::ConsoleLine{"blankmap next"}));
  match.host.receive(loader, wire::encode(wire::EditRegion{block_edit(0)}));
  match.host.receive(other, wire::encode(wire::EditRegion{block_edit(1)}));
  match.run(0.5);
  EXPECT_EQ(match.host.state().map_name, "next");
  EXPECT_EQ(match.host.state().map.world, edited({}, block_edit(0)));
}

TEST(Fairness, LargePatchesDoNotCostASlowReaderTheConnection) {
  Map map;
  for (int place = 0; place < 4096; ++place) map.world = edited(map.world, block_edit(place));
  SimulatedMatch match(map);
  SimulatedClient& mapper = match.join("mapper");
  SimulatedClient& slow = match.join("slow");
  slow.stalled_until = match.now() + 3;
  mapper.client.edit(RegionEdit{EditOp::carve, Cube{}.box()});
  for (int round = 0; round < 20; ++round) {
    mapper.client.edit(Undo{});
    match.run(0.05);
    if (round < 19) mapper.client.edit(Redo{});
  }
  match.run(3);
  EXPECT_GT(mapper.client.stats().bytes_down, 1400000U);
  EXPECT_EQ(slow.closed_because, "");
  EXPECT_EQ(slow.client.map().world, map.world);
}

TEST(Fairness, VisitorsWhoCannotComeBackDoNotCrowdOutAMappersHistory) {
  SimulatedMatch match;
  SimulatedClient& mapper = match.join("mapper");
  mapper.client.edit(block_edit(0));
  match.run(0.1);
  Node theirs;
  for (int place = 1; place <= int{host::Workbenches::kMaxCount}; ++place) {
    BaseLink visitor;
    match.host.connect(visitor, "192.0.2.7");
    match.host.receive(visitor, wire::encode(wire::EditRegion{block_edit(place)}));
    match.host.disconnect(visitor);
    match.run(0.02);
    theirs = edited(theirs, block_edit(place));
  }
  mapper.client.edit(Undo{});
  match.run(0.1);
  EXPECT_EQ(match.host.state().map.world, theirs);
}

TEST(Fairness, AnUploadMayNotChangeItsSize) {
  SimulatedMatch match;
  SimulatedClient& sender = match.join("sender");
  match.host.receive(sender, wire::encode(wire::UploadPiece{"m", 10, 0, {1}}));
  match.host.receive(sender, wire::encode(wire::UploadPiece{"m", 11, 1, {1}}));
  match.run(0.1);
  EXPECT_TRUE(sender.was_told("upload refused: its pieces do not fit together"));
}

TEST(BaseClients, NeverSeeTwoRocketsWithOneNumber) {
  Map map;
  map.rules.fire_interval = 0.1F;
  map.rules.rocket_speed = 10;
  map.rules.rocket_radius = 1;
  SimulatedMatch match(map);
  BaseLink watcher;
  match.host.connect(watcher, "192.0.2.7");
  for (int i = 0; i < 5; ++i) match.join("shooter").held = {{0, kQuarterTurn}, button::kFire};
  match.run(9);
  std::set<int> flying;
  for (const wire::ToClient& packet : watcher.packets) {
    if (const auto* spawn = std::get_if<wire::SpawnRocket>(&packet)) {
      ASSERT_TRUE(flying.insert(spawn->rocket).second);
    } else if (const auto* explode = std::get_if<wire::Explode>(&packet)) {
      ASSERT_EQ(flying.erase(explode->rocket), 1U);
    }
  }
  EXPECT_EQ(flying.size(), 255U);
}

}  // namespace
}  // namespace qek::test
