#include "frontends/client/scene/own_aim.hpp"

#include <gtest/gtest.h>

namespace qek::client {
namespace {

TEST(OwnAim, TurnsAtOnesOwnSpawnButNotWhenPutBackOrPractising) {
  constexpr Aim kHeld{100, 200};
  const auto after = [&](std::vector<SceneEvent> events) {
    return aim_after_own_events({.events = std::move(events)}, 1, kHeld);
  };
  const auto spawn_of = [](PlayerId player) {
    return SceneEvent{Spawned{.player = player, .at = {.yaw = kQuarterTurn}}};
  };
  Teleported practice{.player = 1};
  practice.cause = TeleportCause::practice;
  practice.turns = true;
  EXPECT_EQ(after({spawn_of(1)}), Aim{kQuarterTurn});
  EXPECT_EQ(after({spawn_of(2)}), kHeld);
  EXPECT_EQ(after({spawn_of(1), {Displaced{1}}}), kHeld);
  EXPECT_EQ(after({{practice}}), kHeld);
}

}  // namespace
}  // namespace qek::client
