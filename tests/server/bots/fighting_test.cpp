#include <gmock/gmock.h>

#include <cstdio>
#include <set>

#include "match.hpp"
#include "server/bots/gunner.hpp"
#include "sim/hash.hpp"
#include "sim/world/ray.hpp"

namespace qek::bots {
namespace {

// Too low to rocket-jump in, so every shot is meant for somebody.
constexpr std::string_view kLowHall = R"(
  build 0 16 0  1024 1024 1024
  carve 256 16 256  768 96 768
  spawn 320 16 512 270
  spawn 704 16 512 90
)";

size_t shots_in(Match& match, int seconds) {
  size_t shots = 0;
  match.run(seconds, [&] { shots += match.events<Fired>().size(); });
  return shots;
}

TEST(Bot, HoldsFireBehindAWallAndOpensFireOnceItIsGone) {
  Match match(scripted_map(std::string(kLowHall) + "build 510 16 256  512 96 768"));
  const PlayerId human = match.add_human();
  match.add_bot(Skill::hard);
  EXPECT_EQ(shots_in(match, 20), 0U);
  match.give(ChangeMap{human, RegionEdit{EditOp::carve, {{510, 16, 256}, {512, 96, 768}}}});
  EXPECT_GT(shots_in(match, 20), 0U);
}

TEST(Bot, FiresOnlyAtAnEnemyInSightOrAtItsOwnFeet) {
  Match match(shipped_map("duel"));
  const std::array bots{match.add_bot(Skill::hard), match.add_bot(Skill::hard)};
  bool could_see = false;
  int aimed_shots = 0;
  match.run(120, [&] {
    for (const Fired& shot : match.events<Fired>()) {
      if (match.player(shot.owner).buttons & button::kJump && shot.rocket.direction.y < -0.9F) {
        continue;
      }
      ++aimed_shots;
      EXPECT_TRUE(could_see) << "on tick " << match.state().tick;
    }
    could_see =
        can_see(match.state().map.world, match.player(bots[0]).eye(), match.player(bots[1]).eye());
  });
  EXPECT_GT(aimed_shots, 30);
}

// The roof is most of the map, and a search for a way onto it has all of it to cover.
TEST(Bot, DoesNotStandWaitingForRoutesIntoTheScenery) {
  Match match(scripted_map(R"(
    rule scale 0.25
    build 0 16 0  1024 128 1024
    carve 384 16 384  640 64 640
    spawn 400 16 400
    spawn 620 16 620
  )"));
  for (int i = 0; i < 4; ++i) match.add_bot();
  match.run(10, [] {});
  int still = 0;
  int alive = 0;
  match.run(30, [&] {
    for (const Player& bot : match.state().players) {
      alive += bot.is_alive() ? 1 : 0;
      still += bot.is_alive() && bot.body.velocity == Vec3(0) ? 1 : 0;
    }
  });
  std::printf("still for %d%% of the time\n", 100 * still / alive);
  EXPECT_LT(still, alive / 10);
}

TEST(Bot, LeavesWaitingPlayersAndEditorsAlone) {
  Match match(scripted_map(kLowHall));
  const PlayerId waiting = match.add_human();
  const PlayerId editor = match.add_human();
  match.give(Withdraw{waiting});
  match.command(editor, {.buttons = button::kEditing});
  match.add_bot(Skill::hard);
  EXPECT_EQ(shots_in(match, 20), 0U);
  match.command(editor, {});
  EXPECT_GT(shots_in(match, 20), 0U);
}

TEST(Bot, TakesTimeToReactAndTurnsNoFasterThanItsSkill) {
  for (const Skill skill : {Skill::easy, Skill::normal, Skill::hard}) {
    Map map = scripted_map(kLowHall);
    map.rules.spawn_protection = 0;
    map.rules.splash_damage = map.rules.direct_bonus = 0;
    Match match(map);
    match.add_human();
    const PlayerId bot = match.add_bot(skill);
    const uint32_t start = match.state().tick;
    ASSERT_TRUE(match.run_until(20, [&] { return !match.events<Fired>().empty(); }));
    EXPECT_GE(match.state().tick - start, static_cast<uint32_t>(traits_of(skill).reaction_ticks));

    Aim before = match.player(bot).aim;
    match.run(10, [&] {
      EXPECT_LE(angle_between(before, match.player(bot).aim), traits_of(skill).turn_speed);
      before = match.player(bot).aim;
    });
  }
}

// Whether a rocket aimed at `point` strikes a player who keeps doing `command`.
bool strikes(State state, Vec3 point, Command command) {
  Player& shooter = state.players[0];
  Events events;
  for (int tick = 0; tick < kTicksPerSecond; ++tick) {
    const uint16_t buttons = tick == 0 ? button::kFire : 0;
    run_command(state, shooter, {aim_along(point - shooter.eye()), buttons}, events);
    run_command(state, state.players[1], command, events);
  }
  return std::any_of(events.begin(), events.end(), [](const Event& event) {
    return std::holds_alternative<Exploded>(event) && std::get<Exploded>(event).struck != kNobody;
  });
}

TEST(Intercept, StrikesARunnerAndAFlyerWhomAnUnledShotMisses) {
  const Body runner{{512, 16, 600}, {0, 0, -280}, true};
  const Body flyer{{512, 200, 600}, {50, 300, -200}, false};
  for (const Body& body : {runner, flyer}) {
    State state{.map = scripted_map("")};
    state.players = {{.id = 1, .life = Life::alive, .body = {{100, 16, 512}, Vec3(0), true}},
                     {.id = 2, .life = Life::alive, .body = body}};
    const Command command{.buttons = body.on_ground ? button::kForward : uint16_t{0}};
    const Vec3 chest = kUp * 28.0F;
    Collider collider(state.map.world);
    EXPECT_TRUE(
        strikes(state, intercept({collider}, state.map.rules, state.players[0].eye(), body) + chest,
                command));
    EXPECT_FALSE(strikes(state, body.position + chest, command));
  }
}

TEST(Skill, EachOutscoresTheOneBelowByHalf) {
  Map map = shipped_map("duel");
  map.rules.frag_limit = 0;
  Match match(map);
  std::map<PlayerId, Skill> skills;
  for (int i = 0; i < 9; ++i) skills[match.add_bot(Skill(i % 3))] = Skill(i % 3);
  match.run(300, [] {});
  std::map<Skill, int> frags;
  for (const Player& bot : match.state().players) frags[skills[bot.id]] += bot.frags;
  std::printf("frags: easy %d, normal %d, hard %d\n", frags[Skill::easy], frags[Skill::normal],
              frags[Skill::hard]);
  EXPECT_GT(frags[Skill::easy], 0);
  EXPECT_GT(frags[Skill::normal], 1.5 * frags[Skill::easy]);
  EXPECT_GT(frags[Skill::hard], 1.5 * frags[Skill::normal]);
}

TEST(Squad, PlaysTheSameMatchFromTheSameSeed) {
  const auto play = [] {
    Match match(shipped_map("default"));
    for (int i = 0; i < 4; ++i) match.add_bot();
    EXPECT_GT(shots_in(match, 20), 0U);
    return hash_state(match.state());
  };
  EXPECT_EQ(play(), play());
}

TEST(Squad, KeepsPlayingThroughMapLoadsAndTheExtremesOfEveryRule) {
  Match match(shipped_map("default"));
  for (int i = 0; i < 4; ++i) match.add_bot();
  for (const RuleInfo& rule : kRules) {
    for (const float value : {rule.min, rule.max}) {
      Map map = shipped_map("default");
      map.rules.*rule.member = value;
      match.give(LoadMap{"extreme", map});
      match.run(2, [] {});
      ASSERT_TRUE(is_well_formed(match.state())) << rule.name << ' ' << value;
    }
  }
  match.give(LoadMap{"solid", scripted_map("build 0 0 0 1024 1024 1024")});
  match.run(2, [] {});
  match.give(LoadMap{"blank", Map{}});
  EXPECT_GT(shots_in(match, 10), 0U);
}

TEST(Squad, NamesSixtyFourBotsDifferently) {
  std::set<std::string_view> names;
  for (int i = 0; i < 64; ++i) names.insert(bot_name(i));
  EXPECT_EQ(names.size(), 64U);
}

}  // namespace
}  // namespace qek::bots
