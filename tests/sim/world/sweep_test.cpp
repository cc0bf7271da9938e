#include "sim/world/sweep.hpp"

#include "sim/random.hpp"
#include "sim/world/probe.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

Vec3 random_position(Random& random) {
  return {random.between(14, 256), random.between(16, 150), random.between(14, 256)};
}

TEST(Sweeps, AgreeWithAModelAboutWhereTheBoxFits) {
  check_property(40, [] {
    const Node world = any_cluttered_world(false);
    Random random{static_cast<uint64_t>(any_int(0, 1000))};
    for (int probe = 0; probe < 50; ++probe) {
      // Whole numbers often touch a wall exactly.
      const Vec3 position =
          probe % 2 == 0 ? random_position(random) : glm::floor(random_position(random));
      RC_ASSERT(is_free(world, position) == !model_overlaps(world, position));
    }
  });
}

TEST(Sweeps, PassOnlyThroughFreeSpaceAndStopOnlyAtSomething) {
  check_property(40, [] {
    const bool with_slopes = any_bool();
    const Node world = any_cluttered_world(with_slopes);
    Random random{static_cast<uint64_t>(any_int(0, 1000))};
    for (int probe = 0; probe < 10; ++probe) {
      const Vec3 start = nearest_free_position(world, random_position(random)).value();
      const Vec3 offset = random_position(random) - start;
      const Sweep sweep = sweep_player(world, start, offset);
      RC_ASSERT(is_free(world, sweep.end));
      for (int sixteenths = 0; sixteenths <= 16; ++sixteenths) {
        const Vec3 passed = start + (sweep.end - start) * (static_cast<float>(sixteenths) / 16);
        RC_ASSERT(!model_overlaps(world, sixteenths == 16 ? sweep.end : passed));
      }
      if (!sweep.hit) continue;
      RC_ASSERT(glm::dot(sweep.normal, offset) < 0);
      RC_ASSERT(
          sweep_player(world, sweep.end, sweep.normal * -0.1F + glm::normalize(offset) * 4.0F).hit);
      if (!with_slopes) {
        RC_ASSERT(model_overlaps(world, sweep.end + glm::normalize(offset) * 0.01F));
      }
    }
  });
}

// A Probe tries every cube near the move, and takes none of the bins' short cuts.
TEST(Sweeps, GiveTheSameBitsThroughTheBinsAsThroughTheTree) {
  check_property(40, [] {
    Collider collider(any_cluttered_world(any_bool()), any_bool() ? 1 : kLeastScale);
    WorkBudget work = WorkBudget::unlimited();
    const Probe probe(collider, collider.world(), work);
    Random random{static_cast<uint64_t>(any_int(0, 1000))};
    const auto bits_of = [](const Sweep& sweep) {
      return std::tuple(sweep.end, sweep.fraction, sweep.hit, sweep.normal);
    };
    for (int walk = 0; walk < 5; ++walk) {
      Vec3 position = nearest_free_position(collider, random_position(random)).value();
      for (int move = 0; move < 60; ++move) {
        const Vec3 anywhere(random.between(-9, 9), random.between(-9, 9), random.between(-9, 9));
        const Vec3 offset = std::array{anywhere, horizontal(anywhere), kUp * -18.0F}[move % 3];
        const Sweep sweep = sweep_player(collider, position, offset);
        RC_ASSERT(bits_of(sweep) == bits_of(probe.sweep(position, offset)));
        position = sweep.end;
      }
    }
  });
}

TEST(Sweeps, FitAGapOfExactlyTheBoxsSize) {
  const Node block = with_box({}, {100, 16, 0}, {200, 200, 200});
  const Node tunnel = with_box(block, {100, 16, 50}, {200, 72, 78}, EditOp::carve);
  EXPECT_FALSE(sweep_player(tunnel, {50, 16, 64}, {200, 0, 0}).hit);
  EXPECT_EQ(sweep_player(tunnel, {50, 16, 65}, {200, 0, 0}).end, Vec3(86, 16, 65));
}

TEST(Sweeps, RestABoxsEdgeOnASlopeAndNotOnItsBounds) {
  const Node ramp = with_heights({}, {{128, 128, 128}, 128}, {0, 128, 128, 0});
  const Sweep drop = sweep_player(ramp, {180, 400, 200}, {0, -400, 0});
  EXPECT_NEAR(drop.end.y, 180 + kPlayerHalfWidth, 0.05);
}

TEST(Sweeps, KeepTheBoxInsideTheWorldAndAboveTheFloorPlane) {
  EXPECT_EQ(sweep_player({}, {500, 500, 500}, {0, -900, 0}).end.y, 16);
  EXPECT_EQ(sweep_player({}, {500, 500, 500}, {0, 900, 0}).end.y, 1024 - 56);
  EXPECT_EQ(sweep_player({}, {500, 500, 500}, {900, 0, 0}).end.x, 1024 - 14);
  EXPECT_EQ(sweep_player({}, {500, 500, 500}, {0, 0, -900}).end.z, 14);
}

TEST(FreeSpace, HasNoFreePointNearerThanTheOneFound) {
  check_property(40, [] {
    const Node world = any_cluttered_world(false);
    Random random{static_cast<uint64_t>(any_int(0, 1000))};
    for (int probe = 0; probe < 10; ++probe) {
      const Vec3 target = random_position(random);
      const Vec3 found = nearest_free_position(world, target).value();
      RC_ASSERT(!model_overlaps(world, found));
      const float reach = glm::distance(found, target) - 0.1F;
      for (int rival = 0; rival < 30 && reach > 0; ++rival) {
        const Vec3 direction = glm::normalize(random_position(random) - random_position(random));
        RC_ASSERT(!is_free(world, target + direction * random.between(0, reach)));
      }
    }
  });
}

TEST(FreeSpace, IsFoundInsideRockAndNotInASolidWorld) {
  const Node rock = Node::solid({});
  EXPECT_EQ(nearest_free_position(rock, {128, 48, 128}), std::nullopt);
  const Node cave = with_box(rock, {896, 896, 896}, {928, 960, 928}, EditOp::carve);
  EXPECT_EQ(nearest_free_position(cave, {128, 48, 128}), Vec3(910, 896, 910));
}

TEST(FreeSpace, IsOnTheSurfaceOfASlopeBuiltThroughTheFeet) {
  const Node ramp = with_heights({}, {{256, 0, 256}, 256}, {0, 128, 128, 0});
  const Vec3 found = nearest_free_position(ramp, {380, 130, 380}).value();
  EXPECT_LT(glm::distance(found, Vec3(380, 138, 380)), 0.1);
}

}  // namespace
}  // namespace qek::test
