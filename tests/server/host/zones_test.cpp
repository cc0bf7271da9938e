#include <gmock/gmock.h>

#include <set>

#include "schemas/map_script.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

// Small enough that a player who runs about meets all of it.
Map yard_with_every_zone(float scale) {
  return run_map_script(concat("rule scale ", scale, R"(
    build 0 0 0  224 300 224
    carve 16 16 16  208 300 208
    spawn 48 16 48
    start 16 16 16  100 80 100
    checkpoint 60 16 60  208 120 120
    finish 140 16 16  208 120 208
    reset 190 16 16  208 30 140
    teleport 16 16 190  130 60 208  180 60 40 90
    teleport 16 16 100  24 60 130  112 100 112
    pad 140 16 140  190 20 190  48 16 48)"))
      .value();
}

TEST(ZonesOnline, ALonePlayerGoingThroughThemOnAPoorNetworkGetsNoCorrections) {
  for (const float scale : kScales) {
    SimulatedMatch match(yard_with_every_zone(scale));
    SimulatedClient& player = match.join("solo", {.round_trip_ms = 200, .jitter_ms = 50});
    Events shown;
    player.on_frame = [&, random = Random{7}](SimulatedClient& self) mutable {
      for (const client::SceneEvent& happened : self.scene.events) {
        self.held.aim = aim_after(happened.event, self.held.aim);
        if (is_predicted(happened.event)) shown.push_back(happened.event);
      }
      if (random.below(40) != 0) return;
      self.held.aim = {static_cast<uint16_t>(random.below(kFullTurn)), -3000};
      self.held.buttons = button::kForward | (random.below(64) & (button::kJump | button::kFire));
      if (random.below(20) == 0) self.held.buttons |= button::kRestart;
    };
    Events happened;
    std::set<std::string> kinds;
    match.on_tick = [&] {
      for (const Event& event : match.host.last_events()) {
        if (is_predicted(event)) happened.push_back(event);
        if (const auto* moved = std::get_if<Teleported>(&event))
          kinds.insert(concat("cause ", static_cast<int>(moved->cause)));
        if (const auto* marked = std::get_if<RunMarked>(&event))
          kinds.insert(concat("mark ", static_cast<int>(marked->mark)));
        if (std::holds_alternative<Launched>(event)) kinds.insert("pad");
      }
    };
    match.run(90);
    EXPECT_EQ(player.client.stats().corrections(), 0U) << scale;
    EXPECT_THAT(kinds, testing::IsSupersetOf(
                           {"cause 0", "cause 1", "cause 2", "mark 0", "mark 1", "mark 2", "pad"}))
        << scale;
    // Each is shown once, at once, and just as the host has it.
    shown.resize(std::min(shown.size(), happened.size()));
    EXPECT_TRUE(shown == happened) << scale;
  }
}

TEST(ZonesOnline, TheyAreEditedLiveWithUndoAndReachThoseWhoJoinLater) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  SimulatedClient& bob = match.join("Bob");
  const Zone pad{ZoneKind::pad, {{0, 16, 0}, {32, 20, 32}}, {100, 16, 100}};
  const Zone sign{.kind = ZoneKind::sign, .target = {9, 60, 9}, .text = "Hello"};
  ann.client.edit(AddZone{pad});
  match.run(0.2);
  bob.client.edit(AddZone{sign});
  EXPECT_EQ(match.ask(ann, "title  Ann's <yard> "), "set the title to Ann's <yard>");
  EXPECT_EQ(match.join("Cy").client.map().zones, Zones({pad, sign}));
  EXPECT_EQ(match.clients.back().client.map().title, "Ann's <yard>");

  ann.client.edit(Undo{});
  match.run(0.2);
  EXPECT_EQ(bob.client.map().zones, Zones({sign}));
  bob.client.edit(RemoveZone{pad});
  bob.client.edit(AddZone{{.kind = ZoneKind::sign, .text = "Caf\xE9"}});
  match.run(0.2);
  EXPECT_TRUE(bob.was_told("changed that zone meanwhile"));
  EXPECT_TRUE(bob.was_told("not UTF-8"));
  EXPECT_EQ(bob.client.map(), match.host.state().map);
  EXPECT_EQ(bob.client.map().zones, Zones({sign}));
}

TEST(ZonesOnline, RulesArenaSetsTheMovementOfTheLargeMaps) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("Ann");
  match.ask(ann, "rules arena");
  EXPECT_EQ(ann.client.map().rules, with_arena_movement({}));
  EXPECT_EQ(match.ask(ann, "rules arena"), "the map has those rules already");
  EXPECT_EQ(match.ask(ann, "rule scale 0.3"), "scale must be 1, 0.5 or 0.25, not 0.3");
}

TEST(ZonesOnline, OthersSeeARestartTakeThePlayersRocketsAway) {
  SimulatedMatch match(run_map_script("rule pvp 0\nrule rocket_speed 20").value());
  SimulatedClient& ann = match.join("Ann");
  SimulatedClient& bob = match.join("Bob");
  ann.held = {{0, 8000}, button::kFire};
  ASSERT_TRUE(match.run_until([&] { return !bob.scene.rockets.empty(); }));
  ann.held.buttons = button::kRestart;
  match.run(0.5);
  EXPECT_TRUE(bob.scene.rockets.empty());
}

}  // namespace
}  // namespace qek::test
