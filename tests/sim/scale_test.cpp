#include "sim/world/split.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/stage.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

// The floor plane does not shrink, so the maps stand on a slab above it.
constexpr int kSlabTop = 128;

// The same map at full size and smaller.
struct Twins {
  int shrink = 2;
  Map large, small;

  void add_box(IVec3 min, IVec3 max, EditOp op = EditOp::build) {
    set_world(with_box(small.world, min / shrink, max / shrink, op));
  }
  void add_slope(const Cube& cube, const Node& slope) {
    set_world(edited(small.world, Patch{{{{cube.min / shrink, cube.size / shrink}, slope}}}));
  }
  // The large world is a corner of the small one's tree. The same edits would not give the same
  // shape, since a slope that is cut is resampled in cells, which do not shrink.
  void set_world(const Node& world) {
    WorkBudget work;
    small.world = world;
    large.world = subtree_at(world, {{0, 0, 0}, kWorldSize / shrink}, work);
  }
  void add_zone(Zone zone) {
    apply_change(large, SpliceZones{0, 0, {zone}});
    zone.box = {zone.box.min / shrink, zone.box.max / shrink};
    zone.target /= shrink;
    apply_change(small, SpliceZones{0, 0, {zone}});
  }
};

Twins any_twins() {
  Twins twins{2 << any_int(0, 1)};
  const auto any_corner = [] { return IVec3(any_int(4, 36), any_int(16, 24), any_int(4, 36)) * 8; };
  twins.add_box({0, 0, 0}, {384, 640, 384});
  twins.add_box({16, kSlabTop, 16}, {368, 624, 368}, EditOp::carve);
  for (int boxes = any_int(0, 8); boxes > 0; --boxes) {
    const IVec3 min = any_corner();
    twins.add_box(min, min + any_point(1, 6) * 8);
  }
  for (int slopes = any_int(0, 12); slopes > 0; --slopes) {
    const int size = 16 << any_int(0, 2);
    twins.add_slope({glm::max(any_corner() / size * size, size), size},
                    Node::deformed(any_corners(), {}));
  }
  for (int zones = any_int(0, 6); zones > 0; --zones) {
    const IVec3 min = any_corner();
    Zone zone{ZoneKind(any_int(0, 5)), {min, min + any_point(1, 8) * 8}};
    if (zone.has_target()) zone.target = any_corner() + IVec3(0, 200, 0);
    twins.add_zone(zone);
  }
  const Vec3 spawn(any_float(40, 340), 400, any_float(40, 340));
  twins.large.spawns = {{spawn}};
  twins.small.spawns = {{spawn / static_cast<float>(twins.shrink)}};
  twins.large.rules = twins.small.rules = any_bool() ? Rules() : with_arena_movement({});
  twins.small.rules.scale = 1 / static_cast<float>(twins.shrink);
  return twins;
}

TEST(Scale, AMapBuiltSmallerGivesTheSamePathAtThatSizeBitForBit) {
  check_property(100, [] {
    const Twins twins = any_twins();
    const float scale = twins.small.rules.scale;
    Stage large(twins.large);
    Stage small(twins.small);
    for (int turn = 0; turn < 16; ++turn) {
      const auto buttons = static_cast<uint16_t>(
          button::kForward | (any_int(0, 255) & ~(button::kEditing | button::kBack)));
      const Aim aim{static_cast<uint16_t>(any_int(0, 65535)),
                    static_cast<int16_t>(-any_int(0, 16384))};
      for (int tick = 0; tick < 20; ++tick) {
        large.hold(buttons, 1, aim);
        small.hold(buttons, 1, aim);
        RC_ASSERT(large.body().position * scale == small.body().position);
        RC_ASSERT(large.body().velocity * scale == small.body().velocity);
      }
    }
    RC_ASSERT(large.player().run.splits == small.player().run.splits);
    RC_ASSERT(large.events.size() == small.events.size());
  });
}

TEST(Scale, ASmallPlayerFitsWhereALargeOneDoesNotAndIsMovedOutOnGrowing) {
  Stage stage("rule scale 0.25\nbuild 200 32 448  400 64 576\nspawn 180 16 512");
  stage.hold(button::kForward, 90);
  EXPECT_NEAR(stage.speed(), 280, 0.01);
  EXPECT_NEAR(stage.body().position.x, 280, 5);
  stage.play({ChangeMap{1, SetRule{*find_rule("scale"), 1}}});
  EXPECT_EQ(stage.collider.scale(), 1);
  EXPECT_TRUE(is_free(stage.collider, stage.body().position));
}

TEST(Scale, APredictedPlayerWhoGrowsAtTheWorldsEdgeIsKeptInsideIt) {
  Stage stage("rule scale 0.25\nspawn 1000 16 512");
  stage.hold(button::kForward, 60);
  ASSERT_EQ(stage.body().position.x, Hull(0.25F).highest.x);
  stage.state.map.rules.scale = 1;
  run_command(stage.state, stage.player(), {{kAlongX}, button::kForward}, stage.events,
              stage.collider);
  EXPECT_EQ(stage.body().position, Vec3(Hull(1).highest.x, 16, 512));
}

TEST(Scale, IsOneOfThreeValues) {
  Map map;
  EXPECT_EQ(apply_change(map, SetRule{*find_rule("scale"), 0.75F}), Refusal::malformed);
  EXPECT_EQ(apply_change(map, SetRule{*find_rule("pvp"), 0.5F}), Refusal::malformed);
}

}  // namespace
}  // namespace qek::test
