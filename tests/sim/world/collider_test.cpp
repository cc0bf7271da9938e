#include "sim/world/collider.hpp"

#include <gtest/gtest.h>

#include "sim/step.hpp"
#include "sim/world/ray.hpp"
#include "sim/world/sweep.hpp"

namespace qek {
namespace {

constexpr Vec3 kAbove{100, 500, 100};

Node pillar(int height) {
  return edited(Node(), RegionEdit{EditOp::build, {{64, 0, 64}, {128, height, 128}}});
}

float ground_height(Collider& collider) { return cast_ray(collider, {kAbove, -kUp})->point.y; }

TEST(Collider, AnswersForItsOwnWorldWhateverOthersAreAsked) {
  Collider low(pillar(64));
  Collider high(pillar(256));
  Collider empty;
  for (int turn = 0; turn < 2; ++turn) {
    EXPECT_EQ(ground_height(low), 64);
    EXPECT_EQ(ground_height(high), 256);
    EXPECT_EQ(ground_height(empty), kFloorHeight);
  }
}

TEST(Collider, TurnsToTheWorldThatItFollows) {
  Collider collider(pillar(64));
  EXPECT_EQ(ground_height(collider), 64);
  EXPECT_EQ(ground_height(collider.follow(pillar(256))), 256);
  EXPECT_EQ(sweep_player(collider.follow(pillar(32)), kAbove, -kUp * 500.0F).end.y, 32);
  EXPECT_EQ(ground_height(collider.follow(Node())), kFloorHeight);
}

TEST(Collider, ACopyOrAMoveGoesItsOwnWay) {
  Collider original(pillar(64));
  EXPECT_EQ(ground_height(original), 64);
  Collider copy = original;
  Collider assigned(pillar(32));
  EXPECT_EQ(ground_height(assigned), 32);
  assigned = original;
  Collider moved = std::move(original.follow(pillar(256)));
  EXPECT_EQ(ground_height(copy), 64);
  EXPECT_EQ(ground_height(assigned), 64);
  EXPECT_EQ(ground_height(moved), 256);
}

TEST(Collider, AStepTurnsItToTheWorldOfEachInput) {
  Collider collider(pillar(256));
  const RegionEdit raise{EditOp::build, {{64, 0, 64}, {128, 96, 128}}};
  const std::vector<Input> inputs{Join{1}, Spawn{1}, Teleport{1, {100, 64, 100}},
                                  ChangeMap{1, raise}};
  const State state = step({.map = {.world = pillar(64)}}, inputs, collider).state;
  EXPECT_EQ(state.players[0].body.position, Vec3(100, 96, 100));
  EXPECT_EQ(collider.world(), state.map.world);
}

#ifdef QEK_ASSERTIONS
TEST(AssertionDeathTest, NamesTheMistakeAndItsPlace) {
  State state;
  Player stranger{.id = 1};
  Events events;
  Collider collider;
  EXPECT_DEATH(run_command(state, stranger, {}, events, collider),
               "step.cpp:[0-9]+: assertion failed: state.find_player");
}
#endif

}  // namespace
}  // namespace qek
