#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>

#include "match.hpp"
#include "tests/support/shipped_names.hpp"

// What the bots and the shipped maps promise together.
namespace qek::bots {
namespace {

constexpr int kMatchSeconds = 300;

float in_seconds(uint32_t ticks) { return static_cast<float>(ticks) * kTickSeconds; }

// The longest that one player has stayed alive within two body widths of one point.
struct Loitering {
  static constexpr float kRadius = 56;
  Vec3 anchor{0};
  uint32_t ticks = 0;
  uint32_t longest = 0;
  Vec3 where{0};

  void watch(const Player& player) {
    if (!player.is_alive() || glm::distance(player.body.position, anchor) > kRadius) {
      anchor = player.body.position;
      ticks = 0;
    } else if (++ticks > longest) {
      longest = ticks;
      where = anchor;
    }
  }
};

// The length of every life that has ended, in order of length.
struct Lives {
  std::map<PlayerId, uint32_t> births;
  std::map<PlayerId, std::vector<uint32_t>> lengths;

  void watch(const Match& match) {
    const uint32_t now = match.state().tick;
    for (const Killed& death : match.events<Killed>()) {
      std::vector<uint32_t>& own = lengths[death.victim];
      own.push_back(now - births[death.victim]);
      std::sort(own.begin(), own.end());
    }
    for (const Spawned& birth : match.events<Spawned>()) births[birth.player] = now;
  }
};

// Runs straight ahead, never fires, and turns at random, or when something is in the way.
Command wander(const Player& self, Random& random) {
  Command command{self.aim, button::kForward};
  const bool is_blocked = glm::length(self.body.velocity) < 50;
  if (random.below(is_blocked ? 10 : 90) == 0) {
    command.aim.yaw = static_cast<uint16_t>(random.below(kFullTurn));
  }
  return command;
}

class OnShippedMap : public testing::TestWithParam<std::string> {
 protected:
  Map map_ = shipped_map(GetParam());
};

TEST_P(OnShippedMap, EveryBotScoresNoneIsStuckAndNoneDiesOnSpawning) {
  Match match(map_);
  for (int i = 0; i < 8; ++i) match.add_bot();
  std::vector<Loitering> loitering(match.state().players.size());
  std::map<PlayerId, int> frags;  // over every round
  Lives lives;
  match.run(kMatchSeconds, [&] {
    for (const Player& bot : match.state().players) loitering[bot.id - 1].watch(bot);
    for (const Killed& kill : match.events<Killed>()) ++frags[kill.killer];
    lives.watch(match);
  });

  uint32_t longest_stay = 0;
  for (const Player& bot : match.state().players) {
    EXPECT_GT(frags[bot.id], 0) << bot.name;
    const Loitering& stay = loitering[bot.id - 1];
    longest_stay = std::max(longest_stay, stay.longest);
    EXPECT_LT(in_seconds(stay.longest), 5)
        << bot.name << " at " << stay.where.x << ' ' << stay.where.y << ' ' << stay.where.z;
  }
  uint32_t shortest_life = UINT32_MAX;
  for (const auto& entry : lives.lengths) shortest_life = std::min(shortest_life, entry.second[0]);
  EXPECT_GE(in_seconds(shortest_life), 2);
  std::printf("longest stay %.1f s, shortest life %.1f s\n", in_seconds(longest_stay),
              in_seconds(shortest_life));
}

TEST_P(OnShippedMap, WandererHasAMedianLifeOfFifteenSeconds) {
  map_.rules.frag_limit = 0;  // so that only a death ends a life
  Match match(map_);
  const PlayerId wanderer = match.add_human();
  for (int i = 0; i < (map_.bots > 0 ? map_.bots : Map{}.bots); ++i) match.add_bot();
  Random random{test_seed()};
  Lives lives;
  match.run(3 * kMatchSeconds, [&] {
    match.command(wanderer, wander(match.player(wanderer), random));
    lives.watch(match);
  });

  const std::vector<uint32_t>& lengths = lives.lengths[wanderer];
  ASSERT_GE(lengths.size(), 5U) << "the bots should be a threat";
  const float median = in_seconds(lengths[(lengths.size() - 1) / 2]);
  std::printf("median of %zu lives: %.1f s\n", lengths.size(), median);
  EXPECT_GE(median, 15);
}

INSTANTIATE_TEST_SUITE_P(Bots, OnShippedMap, testing::ValuesIn(test::shipped_arenas()),
                         [](const auto& named) { return named.param; });

struct HighGround {
  const char* map;
  float height;
};

TEST(LoneBot, RocketJumpsToTheTopOfEveryShippedMap) {
  for (const HighGround& top : {HighGround{"default", 160}, HighGround{"duel", 384},
                                HighGround{"spire", 752}, HighGround{"ascent", 832}}) {
    Match match(shipped_map(top.map));
    const PlayerId bot = match.add_bot();
    EXPECT_TRUE(match.run_until(120, [&] {
      const Body& body = match.player(bot).body;
      return body.on_ground && body.position.y >= top.height;
    })) << top.map;
    std::printf("%s: %.1f s\n", top.map, in_seconds(match.state().tick));
  }
}

}  // namespace
}  // namespace qek::bots
