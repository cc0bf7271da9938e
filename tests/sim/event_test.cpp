#include "sim/event.hpp"

#include <gmock/gmock.h>

#include "tests/support/table.hpp"

// Events are not hashed, so no recording would notice a wrong one.
namespace qek::test {
namespace {

using testing::ElementsAre;

TEST(Events, AJumpIsReportedOnceAndSoIsItsLandingWithTheSpeedOfTheFall) {
  Table table;
  const PlayerId id = table.add({500, 16, 500});
  table.act(id, {.buttons = button::kJump});
  table.act(id, {}, kTicksPerSecond);
  EXPECT_THAT(table.all<Jumped>(), ElementsAre(Jumped{id}));
  const std::vector<Landed> landings = table.all<Landed>();
  ASSERT_EQ(landings.size(), 1);
  EXPECT_EQ(landings[0].player, id);
  const Rules rules;
  EXPECT_NEAR(landings[0].speed, rules.jump_speed, rules.gravity * kTickSeconds);
}

TEST(Events, DamageNamesItsVictimItsAttackerAndTheBlast) {
  Table table;
  const PlayerId shooter = table.add({500, 16, 500});
  const PlayerId victim = table.add({550, 16, 500});
  table.shoot(shooter, {.pitch = -kQuarterTurn});
  const auto amount = static_cast<int16_t>(kFullHealth - table.player(victim).health);
  EXPECT_THAT(table.all<Damaged>(), ElementsAre(Damaged{victim, shooter, amount, {500, 16, 500}}));
  EXPECT_THAT(table.all<Pushed>(), ElementsAre(Pushed{shooter, shooter}, Pushed{victim, shooter}));
}

TEST(Events, OnlyThoseThatFollowFromAPlayersOwnCommandsArePredicted) {
  for (const Event& event : Events{Fired{}, Jumped{}, Landed{}}) EXPECT_TRUE(is_predicted(event));
  for (const Event& event : Events{Exploded{}, Pushed{}, Damaged{}, Killed{}, Spawned{},
                                   Displaced{}, RoundEnded{}, RoundStarted{}}) {
    EXPECT_FALSE(is_predicted(event)) << event.index();
  }
}

}  // namespace
}  // namespace qek::test
