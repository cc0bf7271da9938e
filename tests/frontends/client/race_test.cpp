#include <gmock/gmock.h>

#include "frontends/client/editor/jump_preview.hpp"
#include "frontends/client/race/flight.hpp"
#include "frontends/client/race/ghosts.hpp"
#include "frontends/client/race/jump_coach.hpp"
#include "frontends/client/race/rewinder.hpp"
#include "frontends/client/race/watcher.hpp"
#include "tests/support/simulated_race.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

class RacingGhosts : public testing::Test, public SimulatedRace {
 protected:
  void SetUp() override {
    ann.on_frame = [this](SimulatedClient& self) {
      for (const wire::RacingToClient& news : self.client.take_race_news()) {
        if (const auto* board = std::get_if<wire::Board>(&news)) ghosts.hear(*board);
        if (const auto* data = std::get_if<wire::RunData>(&news)) heard = ghosts.hear(*data);
      }
      ghosts.follow(self.client, 1 / 60.0F);
    };
    match.run(0.1);
  }
  Bytes lane_run(int idle_ticks) { return encode_run(run_along(ann.client.map(), idle_ticks)); }

  SimulatedClient& ann = join("ann");
  client::Ghosts ghosts;
  Result<> heard;
};

TEST_F(RacingGhosts, TheOwnBestArrivesAndIsReplacedOnlyByABetter) {
  EXPECT_EQ(ghosts.pacer(), nullptr);
  run(ann, 1);
  const uint32_t first = ghosts.pacer()->track->time.milliseconds;
  EXPECT_EQ(first, ann.client.self().run.clock(ann.client.self().now()));
  run(ann, 2);
  EXPECT_EQ(ghosts.pacer()->track->time.milliseconds, first);
  run(ann);
  EXPECT_LT(ghosts.pacer()->track->time.milliseconds, first);
}

TEST_F(RacingGhosts, AGhostCrossesEachLineAtItsOwnTime) {
  ASSERT_TRUE(ghosts.add_rival("bob", lane_run(40)));
  const replay::RunTime time = ghosts.pacer()->track->time;
  const auto x_at = [&](double milliseconds) {
    client::Scene scene;
    ghosts.fill_scene(scene, milliseconds, true);
    return scene.ghosts.at(0).figure.position.x;
  };
  EXPECT_NEAR(x_at(time.splits[1]) - x_at(time.splits[0]), 200, 0.5);
  EXPECT_NEAR(x_at(time.milliseconds) - x_at(time.splits[0]), 400, 0.5);
  EXPECT_EQ(x_at(1e9), x_at(time.milliseconds + 100));
}

TEST_F(RacingGhosts, TakingOverAndDoingTheSameFinishesInTheGhostsTime) {
  ASSERT_TRUE(ghosts.add_rival("bob", lane_run(40)));
  ann.held.buttons = button::kForward;
  ann.client.restore(ghosts.savepoint_at(1500).value());
  finish(ann);
  const Player& player = match.player(ann);
  EXPECT_EQ(player.run.clock(player.now()), ghosts.pacer()->track->time.milliseconds);
  EXPECT_FALSE(player.run.is_clean);
}

TEST_F(RacingGhosts, AFourthRivalReplacesTheFirstAndOneThatIsGoneIsDropped) {
  for (int each = 0; each < 4; ++each) ASSERT_TRUE(ghosts.add_rival(concat(each), lane_run(each)));
  ASSERT_TRUE(ghosts.add_rival("3 again", lane_run(3)));
  EXPECT_EQ(ghosts.slots()[1].name, "1");
  EXPECT_EQ(ghosts.slots()[3].name, "3 again");
  ghosts.toggle_rival(77);
  match.run(0.3);
  EXPECT_THAT(heard.error(), HasSubstr("no longer kept"));
  EXPECT_FALSE(ghosts.slots()[3].is_present());
}

TEST_F(RacingGhosts, ARunRacesOnceWhetherItCameByLinkOrFromTheBoard) {
  run(join("bob"));
  run(ann, 1);
  const wire::RecordId bobs = ghosts.board().entries.at(0).id;
  ghosts.toggle_rival(bobs);
  match.run(0.3);
  const Bytes linked = encode_run(ghosts.slots()[1].run.value());
  ASSERT_TRUE(ghosts.add_rival("bob", linked));
  EXPECT_EQ(ghosts.slots()[1].id, bobs);

  ghosts.drop_rival(1);
  ASSERT_TRUE(ghosts.add_rival("bob", linked));
  ghosts.toggle_rival(bobs);
  match.run(0.3);
  EXPECT_EQ(ghosts.slots()[1].id, bobs);
  EXPECT_FALSE(ghosts.slots()[2].is_present());

  ASSERT_TRUE(ghosts.add_rival("ann", encode_run(ghosts.slots()[0].run.value())));
  client::Scene scene;
  ghosts.fill_scene(scene, 0, true);
  EXPECT_EQ(scene.ghosts.size(), 2U);
}

TEST_F(RacingGhosts, ARivalVanishesWhileAnEditBlocksIt) {
  ASSERT_TRUE(ghosts.add_rival("bob", lane_run(0)));
  ann.client.edit(AddZone{{ZoneKind::reset, {{400, 16, 32}, {420, 60, 224}}}});
  match.run(1);
  EXPECT_EQ(ghosts.pacer(), nullptr);
  ann.client.edit(Undo{});
  match.run(1);
  EXPECT_NE(ghosts.pacer(), nullptr);
}

TEST_F(RacingGhosts, RacersWhoAreHiddenOrInTheWayAreNotDrawn) {
  SimulatedClient& far = join("far");
  run(far);
  join("near");
  match.run(0.5);
  client::Scene scene = ann.scene;
  ASSERT_EQ(scene.players.size(), 3U);
  thin_out_racers(scene, false);
  EXPECT_EQ(scene.players.size(), 2U);
  thin_out_racers(scene, true);
  ASSERT_EQ(scene.players.size(), 1U);
  EXPECT_EQ(scene.players[0].id, ann.client.id());
}

TEST(Rewinding, GoesBackAtMostTenSecondsAndCanGoOnFromThere) {
  const Map map = run_map_script(kLane).value();
  Collider collider;
  replay::LoneRun lone(map, map.spawns[0], collider);
  client::Rewinder rewinder;
  for (int tick = 0; tick < 15 * kTicksPerSecond; ++tick) {
    lone.play({});
    rewinder.note(lone.player());
  }
  const uint32_t now = lone.player().commands;
  EXPECT_FALSE(rewinder.release());
  rewinder.rewind(2);
  EXPECT_EQ(rewinder.release().value().commands, now - 3 * kTicksPerSecond);
  rewinder.rewind(1000);
  EXPECT_EQ(rewinder.release().value().commands, now + 1 - 10 * kTicksPerSecond);
}

// Jumps unless the delay is nothing, and fires so many ticks later.
client::JumpReport coached(std::optional<int> delay, int degrees_down, float scale = 1) {
  Map map = run_map_script(kLane).value();
  map.rules.scale = scale;
  Collider collider;
  replay::LoneRun lone(map, map.spawns[0], collider);
  client::JumpCoach coach;
  const Aim aim{0, static_cast<int16_t>(-degrees_down * kQuarterTurn / 90)};
  for (int tick = -30; tick < 3 * kTicksPerSecond; ++tick) {
    const int jump = delay && tick == 0 ? button::kJump : 0;
    const int fire = tick == delay.value_or(0) ? button::kFire : 0;
    const Events& events = lone.play({aim, static_cast<uint16_t>(jump | fire)});
    coach.note(lone.player(), events, map.rules);
  }
  return coach.take_report().value();
}

TEST(JumpCoach, GivesTheFiguresAndNamesWhatCostTheMostHeight) {
  const client::JumpReport perfect = coached(0, 90);
  EXPECT_EQ(perfect.advice, "Perfect");
  EXPECT_EQ(perfect.pitch_degrees, -90);
  EXPECT_NEAR(perfect.height, perfect.best_height, perfect.best_height / 20.0);
  EXPECT_EQ(coached(0, 90, 0.25F).height, perfect.height);

  const client::JumpReport late = coached(20, 90);
  EXPECT_EQ(late.delay_ticks, 20);
  EXPECT_LT(late.height, perfect.height);
  EXPECT_EQ(late.advice, "Fire sooner after you jump");
  EXPECT_EQ(coached(0, 45).advice, "Look further down");
  EXPECT_EQ(coached(std::nullopt, 90).advice, "Jump as you fire, to go much higher");
}

TEST(JumpArcs, LandWhereAPlayerWhoDoesTheSameLands) {
  const Map map = run_map_script(concat(kLane, "build 420 16 32  900 64 224")).value();
  Collider collider;
  replay::LoneRun lone(map, map.spawns[0], collider);
  const Aim down{kAlongX, -kQuarterTurn};
  while (lone.player().body.position.x < 250) lone.play({down, button::kForward});
  client::JumpPreview preview;
  preview.switch_mode();
  preview.follow(map, SpawnPoint{lone.player().body.position, kAlongX});

  lone.play({down, button::kForward | button::kJump | button::kFire});
  while (!lone.player().body.on_ground) lone.play({down, button::kForward});
  EXPECT_EQ(lone.player().body.position.y, 64);
  EXPECT_LT(glm::distance(preview.arcs()[1].points.back(), lone.player().body.position), 0.1);
  EXPECT_THAT(preview.summary(), testing::EndsWith("48 higher"));
}

TEST(JumpArcs, PinnedOnesStayAndFollowEdits) {
  const Map map = run_map_script(kLane).value();
  client::JumpPreview preview;
  preview.switch_mode();
  preview.follow(map, SpawnPoint{{200, 16, 128}, kAlongX});
  preview.switch_mode();
  preview.follow(run_map_script(concat(kLane, "build 260 16 32  280 900 224")).value(), {});
  EXPECT_EQ(preview.arcs()[1].points.front().x, 200);
  EXPECT_LT(preview.arcs()[1].points.back().x, 260);
  preview.switch_mode();
  preview.follow(map, {});
  EXPECT_EQ(preview.summary(), "");
}

TEST(TryingFromASpot, CountsTheCheckpointsBehindItAsPassed) {
  const Map map = run_map_script(kLane).value();
  for (const auto& [x, passed] : {std::pair{200.0F, 0U}, {400.0F, 1U}, {600.0F, 2U}}) {
    EXPECT_EQ(client::savepoint_on_course(map, {{x, 16, 128}}).run.splits.size(), passed);
  }
}

}  // namespace
}  // namespace qek::test
