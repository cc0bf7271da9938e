#include "sim/world/sweep.hpp"
#include "tests/support/stage.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

// The health of a player at `victim` after a shot from `shooter` at `point`.
int health_after_shot(const Map& map, int version, Vec3 shooter, Vec3 point, Vec3 victim) {
  Stage stage(map, version);
  stage.add_player(2, victim);
  stage.play({Teleport{1, shooter}});
  stage.hold(button::kFire, 1, aim_along(point - stage.player().eye()));
  stage.hold(0, 12);
  EXPECT_EQ(stage.seen<Exploded>().size(), 1);
  return stage.player(2).health;
}

TEST(Walls, OfCubesThatMeetOnlyAtTheirEdgesStopABlast) {
  const auto health = [](int version) {
    return health_after_shot(case_map("diagonal-wall"), version, {470, 16, 554}, {512, 64, 512.2F},
                             {540, 16, 484});
  };
  EXPECT_EQ(health(1), 34);
  EXPECT_EQ(health(kSimVersion), kFullHealth);

  check_property(300, [] {
    const int size = 2 << any_int(0, 4);
    Node world;
    for (int at = 384; at < 640; at += size)
      world = with_box(world, {at, 16, at}, {at + size, 208, at + size});
    const auto side = [&](float sign, float least) {
      const float along = any_float(480, 544);
      const float off = sign * (least + static_cast<float>(size) + any_float(0, 30));
      return Vec3(along - off, 16, along + off);
    };
    const auto seam = static_cast<float>(512 + size * any_int(-1, 1));
    const Vec3 point(seam + (any_bool() ? 0 : any_float(-1, 1)), any_float(20, 100), seam);
    const Vec3 shooter = side(1, 15);
    RC_ASSERT(health_after_shot({world}, kSimVersion, shooter, point, side(-1, 14)) == kFullHealth);
  });
}

Vec3 place_after_building(const Map& map, int version, Vec3 position, const Box& box) {
  Stage stage(map, version);
  stage.play({Teleport{1, position}});
  stage.play({ChangeMap{1, RegionEdit{EditOp::build, box}}});
  stage.hold(0, 3);
  EXPECT_TRUE(is_free(stage.collider, stage.body().position));
  return stage.body().position;
}

TEST(Walls, APlayerWhoIsBuiltOverStaysOnTheirSide) {
  const Map room = case_map("built-over");
  const Box box{{352, 16, 448}, {416, 80, 512}};
  EXPECT_EQ(place_after_building(room, 1, {384, 16, 498}, box).z, 534);
  EXPECT_LE(place_after_building(room, kSimVersion, {384, 16, 498}, box).z, 498);

  check_property(200, [&] {
    Vec3 position(any_float(270, 498), 16, any_float(270, 498));
    position[2 * any_int(0, 1)] = any_bool() ? 270 : 498;
    const IVec3 feet(position);
    const Box over{feet - any_point(2, 80), feet + any_point(2, 80)};
    const Vec3 after = place_after_building(room, kSimVersion, position, over);
    RC_ASSERT(std::min(after.x, after.z) >= 270.0F);
    RC_ASSERT(std::max(after.x, after.z) <= 498.0F);
    RC_ASSERT(after.y <= 88.0F);
  });
}

TEST(Walls, WithNoRoomOnTheirSideAPlayerGoesToTheOther) {
  const Vec3 after = place_after_building(case_map("built-over"), kSimVersion, {384, 16, 498},
                                          {{256, 16, 256}, {512, 144, 512}});
  EXPECT_EQ(after, Vec3(384, 16, 534));
}

// 2-unit cubes, every other one, from (256, 0, 256) to (768, 512, 768).
Node checkerboard() {
  Node::Children children;
  for (int i = 0; i < 8; ++i)
    children[i] = std::popcount(unsigned(i)) % 2 == 0 ? Node::solid({}) : Node();
  Node block = Node::subdivided(children);
  for (int size = 4; size < 128; size *= 2) {
    children.fill(block);
    block = Node::subdivided(children);
  }
  Patch patch;
  for (int i = 0; i < 8; ++i)
    patch.cubes.push_back({{IVec3(3 + i % 2, i / 2 % 2, 3 + i / 4) * 128, 128}, block});
  WorkBudget work = WorkBudget::unlimited();
  return edited({}, patch, work);
}

TEST(Burial, PlayersInACheckerboardKeepStillAndAreDugOutOneByOne) {
  Stage stage(Map{checkerboard(), {{{100, 16, 100}}}});
  std::vector<Input> inputs;
  for (PlayerId id = 2; id <= 9; ++id) {
    inputs.insert(inputs.end(),
                  {Join{id, "other"}, Spawn{id}, Teleport{id, Vec3(480 + 8 * id, 60, 512)}});
  }
  stage.play(inputs);
  const auto buried = [&] {
    return std::count_if(stage.state.players.begin(), stage.state.players.end(),
                         [](const Player& player) { return player.is_buried; });
  };
  ASSERT_GE(buried(), 4) << "one tick does not search for them all";
  for (int tick = 0; tick < 30; ++tick) {
    const Player before = stage.player(9);
    stage.play(
        {Act{9, {{}, button::kForward}},
         ChangeMap{1, RegionEdit{EditOp::build, {{900, 16, 4 * tick}, {902, 18, 4 * tick + 2}}}}});
    if (before.is_buried && stage.player(9).is_buried) {
      EXPECT_EQ(stage.player(9).body, before.body);
    }
  }
  EXPECT_EQ(buried(), 0);
  for (const Player& player : stage.state.players)
    EXPECT_TRUE(is_free(stage.collider, player.body.position));
}

TEST(Burial, InAWorldWithNoRoomAPlayerWaitsUntilSomeIsMade) {
  Stage stage("build 0 0 0 1024 1024 1024\nspawn 512 512 512");
  stage.hold(button::kForward, 5);
  EXPECT_TRUE(stage.player().is_buried);
  EXPECT_EQ(stage.body().position, Vec3(512));
  stage.play({ChangeMap{1, RegionEdit{EditOp::carve, {{64, 64, 64}, {128, 128, 128}}}}});
  stage.hold(0, kTicksPerSecond);
  EXPECT_FALSE(stage.player().is_buried);
  EXPECT_TRUE(is_free(stage.collider, stage.body().position));
}

}  // namespace
}  // namespace qek::test
