#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>

#include "maps/shipped.hpp"
#include "sim/step.hpp"
#include "sim/world/ray.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/shipped_names.hpp"

// How the shipped arenas' rules feel, tried on open ground.
namespace qek {
namespace {

constexpr Aim kStraightDown{0, -kQuarterTurn};
constexpr Vec3 kTrackStart{512, kFloorHeight, 1000};

struct Flight {
  float height = 0;
  float distance = 0;
  float seconds = 0;
};

class ShippedRules : public testing::TestWithParam<std::string> {
 protected:
  State open_ground() const {
    State state{.map = {.rules = map_.rules}};
    state.players = {{.id = 1, .life = Life::alive, .body = {kTrackStart, Vec3(0), true}}};
    return state;
  }

  // Takes off at running speed with `buttons`, and then does what `steer(body)` says.
  Flight fly(uint16_t buttons, auto&& steer) const {
    State state = open_ground();
    Player& player = state.players.front();
    player.body.velocity.z = -map_.rules.move_speed;
    Events events;
    run_command(state, player, {kStraightDown, static_cast<uint16_t>(buttons | button::kForward)},
                events);
    Flight flight;
    while (!player.body.on_ground || !player.rockets.empty()) {
      run_command(state, player, steer(player.body), events);
      flight.height = std::max(flight.height, player.body.position.y - kFloorHeight);
      flight.seconds += kTickSeconds;
    }
    flight.distance = glm::distance(player.body.position, kTrackStart);
    return flight;
  }
  Flight fly(uint16_t buttons) const {
    return fly(buttons, [](const Body&) { return Command{kStraightDown, button::kForward}; });
  }

  // The command that gains the most speed on this tick, which no hand could match.
  Command perfect_strafe(const Body& body) const {
    Command best;
    float best_speed = 0;
    for (int yaw = 0; yaw < kFullTurn; yaw += 128) {
      const Command command{{static_cast<uint16_t>(yaw)}, button::kForward};
      Body next = body;
      move_body(next, command, Node{}, map_.rules);
      const float speed = glm::length(horizontal(next.velocity));
      // Of the two sides that gain equally, the one that keeps to the track.
      const bool drifts = (next.velocity.x - body.velocity.x) * body.velocity.x > 0;
      if (drifts || speed <= best_speed) continue;
      best = command;
      best_speed = speed;
    }
    return best;
  }

  // To a player who stands 200 away, from a rocket aimed at this offset from their feet.
  int damage_from_shot_at(Vec3 offset) const {
    State state = open_ground();
    const Vec3 feet = kTrackStart - Vec3(0, 0, 200);
    state.players.push_back({.id = 2, .life = Life::alive, .body = {feet, Vec3(0), true}});
    Player& shooter = state.players.front();
    Events events;
    run_command(state, shooter, {aim_along(feet + offset - shooter.eye()), button::kFire}, events);
    while (!shooter.rockets.empty()) run_command(state, shooter, {}, events);
    return kFullHealth - state.players.back().health;
  }

  Map map_ = build_shipped_map(GetParam()).value();
};

TEST_P(ShippedRules, RocketJumpIsAControlledArc) {
  const Flight jump = fly(button::kJump);
  const Flight shot = fly(button::kFire);
  const Flight both = fly(button::kJump | button::kFire);
  std::printf("heights: jump %.0f, shot %.0f, both %.0f, over %.0f in %.1f s\n", jump.height,
              shot.height, both.height, both.distance, both.seconds);
  EXPECT_GT(shot.height, jump.height);
  EXPECT_GT(both.height, 2 * shot.height) << "timing should matter";
  EXPECT_LT(both.height, kWorldSize / 3);
  EXPECT_LT(both.distance, kWorldSize * 2 / 3);
  EXPECT_LT(both.seconds, 2);
}

TEST_P(ShippedRules, PerfectStrafingCoversLittleOverHalfARocketJump) {
  const Flight strafed = fly(button::kJump, [&](const Body& body) { return perfect_strafe(body); });
  std::printf("strafed jump: %.0f\n", strafed.distance);
  EXPECT_GT(strafed.distance, fly(button::kJump).distance);
  EXPECT_LT(strafed.distance, 0.55F * fly(button::kJump | button::kFire).distance);
}

TEST_P(ShippedRules, DirectHitDoesTwiceTheDamageOfANearMissAndDoesNotKill) {
  const int direct = damage_from_shot_at({0, 28, 0});
  const int near_miss = damage_from_shot_at({24, 0, 0});
  std::printf("damage: direct %d, near miss %d\n", direct, near_miss);
  EXPECT_GT(near_miss, 10);
  EXPECT_GE(direct, 2 * near_miss);
  EXPECT_GE(2 * direct, kFullHealth);
  EXPECT_LT(damage_from_shot_at({0, kEyeHeight, 0}), kFullHealth);
}

TEST_P(ShippedRules, SpawnsAreProtectedStandOnTheGroundAndFaceOpenSpace) {
  EXPECT_GE(map_.rules.spawn_protection, 2);
  EXPECT_GE(map_.spawns.size(), 3U);
  for (const SpawnPoint& spawn : map_.spawns) {
    const Vec3 at = spawn.position;
    SCOPED_TRACE(concat("spawn ", at.x, ' ', at.y, ' ', at.z));
    ASSERT_TRUE(is_free(map_.world, at));
    EXPECT_EQ(sweep_player(map_.world, at, -kUp).end, at);
    EXPECT_FALSE(cast_ray(map_.world, {at + kUp * kEyeHeight, forward_dir(spawn.yaw), 96}));
  }
}

INSTANTIATE_TEST_SUITE_P(Maps, ShippedRules, testing::ValuesIn(test::shipped_arenas()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace qek
