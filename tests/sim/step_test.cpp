#include "sim/step.hpp"

#include <set>

#include "sim/hash.hpp"
#include "sim/round.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/table.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

Input any_input() {
  const auto player = static_cast<PlayerId>(any_int(0, 3));
  switch (any_int(0, 15)) {
    case 1: return Leave{player};
    case 2: return Withdraw{player};
    case 3: return Teleport{player, any_bool() ? Vec3(NAN) : any_vector(-50, 200)};
    case 4: return SetHealth{player, static_cast<int16_t>(any_int(-5, 600))};
    case 5: return ChangeMap{player, any_map_change()};
    case 6: return LoadMap{"other", any_edited_map()};
    case 7: return SetGod{player, any_bool()};
    case 8: return Join{player, "someone"};
    case 9: return Spawn{player};
    default:
      return Act{
          player,
          {{static_cast<uint16_t>(any_int(0, 65535)), static_cast<int16_t>(any_int(-32768, 32767))},
           static_cast<uint16_t>(any_int(0, 511))}};
  }
}

TEST(Step, LeavesItsInputUnchangedRepeatsItselfAndStaysWellFormed) {
  check_property(60, [] {
    Table table;
    table.add({40, 16, 40});
    table.add({80, 16, 40});
    for (int tick = 0; tick < 30; ++tick) {
      const std::vector<Input> inputs{any_input(), any_input()};
      const uint64_t hash_before = hash_state(table.state);
      const Stepped first = step(table.state, inputs);
      RC_ASSERT(hash_state(table.state) == hash_before);
      table.apply(inputs);
      RC_ASSERT(table.state == first.state && hash_state(table.state) == hash_state(first.state));
      RC_ASSERT(is_well_formed(table.state));
    }
  });
}

TEST(Step, KeepsPlayersInOrderOfId) {
  Table table;
  table.apply({Join{7, "c"}, Join{2, "a"}, Join{5, "b"}, Join{2, "again"}, Leave{5}});
  ASSERT_EQ(table.state.players.size(), 2U);
  EXPECT_EQ(table.state.players[0].name, "a");
  EXPECT_EQ(table.state.find_player(7)->name, "c");
  EXPECT_EQ(table.state.find_player(5), nullptr);
}

TEST(Spawning, ComesThreeSecondsAfterDeath) {
  Table table;
  const PlayerId player = table.add({512, 16, 512});
  table.apply({SetHealth{player, 0}});
  table.act(player, {{}, button::kFire}, 179);
  EXPECT_FALSE(table.player(player).is_alive());
  EXPECT_TRUE(table.all<Fired>().empty());
  table.apply({});
  EXPECT_EQ(table.player(player).health, 100);
}

TEST(Spawning, UsesEverySpawnPointButShunsAnEnemys) {
  Table table;
  table.state.map.spawns = {{{100, 16, 100}, 1}, {{900, 16, 100}, 2}, {{900, 16, 900}, 3}};
  const PlayerId player = table.add({512, 16, 512});
  const auto yaws_seen = [&] {
    std::set<int> yaws;
    for (int life = 0; life < 40; ++life) {
      table.apply({Spawn{player}});
      yaws.insert(table.player(player).aim.yaw);
    }
    return yaws;
  };
  EXPECT_EQ(yaws_seen(), (std::set{1, 2, 3}));
  table.add({120, 16, 100});
  EXPECT_EQ(yaws_seen(), (std::set{2, 3}));
}

TEST(Spawning, WithNoPointsStandsInsideAClosedArenaNeverOnItsRoof) {
  struct Arena {
    int ceiling, roof, pillar_radius;  // the pillar stands on the very spot
  };
  for (const auto [ceiling, roof, radius] :
       {Arena{112, 128, 32}, Arena{96, 104, 48}, Arena{80, 96, 40}, Arena{72, 74, 0}}) {
    Table table;
    Node& world = table.state.map.world;
    world = with_box({}, {0, 0, 0}, {256, roof, 256});
    world = with_box(world, {16, 16, 16}, {240, ceiling, 240}, EditOp::carve);
    world = with_box(world, {128 - radius, 16, 128 - radius}, {128 + radius, roof, 128 + radius});
    const PlayerId player = table.add({50, 16, 50});
    std::set<float> places;
    for (int life = 0; life < 100; ++life) {
      table.apply({Spawn{player}});
      const Body& body = table.player(player).body;
      ASSERT_TRUE(body.on_ground && is_free(world, body.position));
      ASSERT_EQ(body.position.y, 16) << "under a ceiling at " << ceiling;
      ASSERT_TRUE(body.position.x < 240 && body.position.z < 240);
      places.insert(body.position.x);
    }
    EXPECT_GT(places.size(), 20U);
  }
}

TEST(Geometry, BuiltOverAPlayerMovesThemToTheNearestFreeSpot) {
  Table table;
  const PlayerId player = table.add({512, 16, 512});
  table.apply({ChangeMap{0, RegionEdit{EditOp::build, {{448, 16, 448}, {576, 48, 576}}}}});
  EXPECT_EQ(table.player(player).body.position, Vec3(512, 48, 512));
  EXPECT_TRUE(table.player(player).body.on_ground);
}

TEST(Geometry, LetsAnEditorInAndPutsThemOutWhenTheEditorCloses) {
  Table table;
  table.state.map.world = with_box({}, {256, 16, 256}, {768, 256, 496});
  const PlayerId player = table.add({512, 16, 512});
  table.act(player, {{}, button::kEditing | button::kForward | button::kFire}, 6);
  EXPECT_NEAR(table.player(player).body.position.z, 480, 0.01);
  EXPECT_TRUE(table.all<Fired>().empty());
  table.act(player, {});
  EXPECT_EQ(table.player(player).body.position, Vec3(512, 16, 510));
}

TEST(Rounds, EndAtTheFragLimitAndRestartAfterAPeacefulIntermission) {
  Table table;
  table.state.map.rules.frag_limit = 1;
  table.state.map.rules.direct_bonus = 100;
  const PlayerId winner = table.add({512, 16, 800});
  table.add({512, 16, 400});
  const PlayerId spared = table.add({512, 16, 200});
  table.shoot(winner, {});
  EXPECT_EQ(table.all<RoundEnded>(), std::vector<RoundEnded>{{winner}});
  table.act(winner, {{}, button::kFire}, 100);
  EXPECT_EQ(table.player(spared).health, 100);
  table.act(winner, {}, kIntermissionTicks - 100);
  EXPECT_EQ(table.all<RoundStarted>().size(), 1U);
  EXPECT_EQ(table.player(winner).frags, 0);
}

TEST(Rounds, EndInADrawAtTheTimeLimit) {
  Table table;
  table.state.map.rules.time_limit = 1;
  const PlayerId player = table.add({512, 16, 800});
  table.act(player, {}, 58);
  EXPECT_FALSE(table.state.round.is_over());
  table.apply({});
  EXPECT_EQ(table.all<RoundEnded>(), std::vector<RoundEnded>{{kNobody}});
}

}  // namespace
}  // namespace qek::test
