#include <gmock/gmock.h>

#include <algorithm>

#include "match.hpp"
#include "server/bots/navigation/search.hpp"

namespace qek::bots {
namespace {

constexpr int64_t kSlice = 600;

struct Found {
  Route route;
  int slices = 0;
  int64_t most_work = 0;  // in one slice

  long leaps() const {
    return std::count_if(route.begin(), route.end(), [](const Waypoint& at) { return at.leap; });
  }
  bool passes_through(Box box) const {
    return std::any_of(route.begin(), route.end(), [&](const Waypoint& at) {
      return box.overlaps({IVec3(at.position), IVec3(at.position) + 1});
    });
  }
};

Found find_route(Graph& graph, const Map& map, Vec3 from, Vec3 to) {
  graph.update(map);
  WorkBudget plenty = WorkBudget::unlimited();
  Search search;
  search.begin(graph.terrain().spot_near(from, plenty).value(),
               graph.terrain().spot_near(to, plenty).value());
  for (Found found;;) {
    WorkBudget work{kSlice};
    const std::optional<Route> route = search.resume(graph, work);
    ++found.slices;
    found.most_work = std::max(found.most_work, work.visited);
    if (!route) continue;
    found.route = *route;
    return found;
  }
}

Found find_route(std::string_view script, Vec3 from, Vec3 to) {
  Graph graph;
  return find_route(graph, scripted_map(script), from, to);
}

constexpr Vec3 kWest{320, 16, 512};
constexpr Vec3 kEast{704, 16, 512};
constexpr Box kNorthDoor{{496, 16, 384}, {512, 128, 448}};
constexpr Box kSouthDoor{{496, 16, 768}, {512, 128, 832}};
constexpr std::string_view kWallWithTwoDoors = R"(
  build 496 16 0  512 1024 1024
  carve 496 16 384  512 128 448
  carve 496 16 768  512 128 832)";

TEST(Route, TakesTheNearerDoorAndTheOtherOnceThatIsBuiltUp) {
  Graph graph;
  Map map = scripted_map(kWallWithTwoDoors);
  EXPECT_TRUE(find_route(graph, map, kWest, kEast).passes_through(kNorthDoor));
  map.world = edited(map.world, RegionEdit{EditOp::build, kNorthDoor});
  EXPECT_TRUE(find_route(graph, map, kWest, kEast).passes_through(kSouthDoor));
  map.world = edited(map.world, RegionEdit{EditOp::build, kSouthDoor});
  EXPECT_TRUE(find_route(graph, map, kWest, kEast).route.empty());
  map.world = edited(map.world, RegionEdit{EditOp::carve, kNorthDoor});
  EXPECT_TRUE(find_route(graph, map, kWest, kEast).passes_through(kNorthDoor));
}

TEST(Route, NeverCrossesAWallOneCellThick) {
  for (int x = 496; x < 512; x += kCellSize) {
    const std::string wall =
        "build " + std::to_string(x) + " 16 0 " + std::to_string(x + kCellSize) + " 1024 1024";
    EXPECT_TRUE(find_route(wall, kWest, kEast).route.empty()) << wall;
  }
}

TEST(Route, WalksUpARampHopsOntoALowBoxAndRocketJumpsOntoAHighOne) {
  const Found ramp = find_route("ramp 448 16 448 576 144 576 +x\nbuild 576 16 448 768 144 576",
                                kWest, {704, 144, 512});
  EXPECT_EQ(ramp.route.back().position.y, 144);
  EXPECT_EQ(ramp.leaps(), 0);

  const Found low = find_route("build 576 16 448 768 48 576", kWest, {704, 48, 512});
  EXPECT_THAT(low.route, testing::Contains(testing::Field(&Waypoint::needs_hop, true)));
  EXPECT_EQ(low.leaps(), 0);

  EXPECT_EQ(find_route("build 576 16 448 768 208 576", kWest, {704, 208, 512}).leaps(), 1);
}

TEST(Route, ReachesOnlyAsHighAsTheRulesAllow) {
  Graph graph;
  Map map = scripted_map("build 576 16 448 768 400 576");
  const Vec3 top{704, 400, 512};
  EXPECT_TRUE(find_route(graph, map, kWest, top).route.empty());
  map.rules.rocket_force = 500;
  EXPECT_EQ(find_route(graph, map, kWest, top).leaps(), 1);
}

TEST(Route, ForgetsALeapOnceARoofIsBuiltOverIt) {
  Graph graph;
  Map map = scripted_map("build 576 16 448 768 208 576");
  const Vec3 top{704, 208, 512};
  EXPECT_EQ(find_route(graph, map, kWest, top).leaps(), 1);
  map.world = edited(map.world, RegionEdit{EditOp::build, {{0, 192, 0}, {1024, 208, 1024}}});
  EXPECT_TRUE(find_route(graph, map, kWest, top).route.empty());
}

TEST(Route, IsFoundInSlicesOfBoundedWorkOnANewMap) {
  Graph graph;
  const Found found = find_route(graph, shipped_map("ascent"), {128, 32, 960}, {512, 832, 528});
  EXPECT_GE(found.leaps(), 5);
  EXPECT_GT(found.slices, 10);
  EXPECT_LT(found.most_work, 3 * kSlice);
}

// These use a whole bot, hunting someone who stands behind the wall.
class BehindAWall : public testing::Test {
 protected:
  BehindAWall() {
    match_.place(prey_, kEast + Vec3(0, 0, 100));
    match_.place(bot_, kWest);
  }
  Vec3 position() const { return match_.player(bot_).body.position; }

  Match match_{scripted_map(kWallWithTwoDoors)};
  PlayerId prey_ = match_.add_human();
  PlayerId bot_ = match_.add_bot();
};

TEST_F(BehindAWall, BotFindsTheOtherDoorWhenOneIsShutInItsFace) {
  const auto is_in_front_of = [&](Box door) {
    return glm::distance(position(), Vec3(door.min) + Vec3(-40, 0, 32)) < 40;
  };
  const auto is_about_to_enter = [&] {
    return is_in_front_of(kNorthDoor) && match_.player(bot_).body.velocity.x > 100;
  };
  // Its errands are random, so it may need several starts to head that way.
  for (int start = 0; start < 12 && !match_.run_until(5, is_about_to_enter); ++start)
    match_.place(bot_, kWest);
  ASSERT_TRUE(is_about_to_enter());
  match_.give(ChangeMap{prey_, RegionEdit{EditOp::build, kNorthDoor}});
  EXPECT_TRUE(match_.run_until(60, [&] { return position().x > 530; }));
}

TEST_F(BehindAWall, BotGetsThroughWhileTheMapIsEditedOnEveryTick) {
  bool is_through = false;
  for (int tick = 0; tick < 60 * kTicksPerSecond && !is_through; ++tick) {
    const EditOp op = tick % 2 == 0 ? EditOp::build : EditOp::carve;
    match_.give(ChangeMap{prey_, RegionEdit{op, {{400, 600, 400}, {600, 608, 600}}}});
    is_through = position().x > 530;
  }
  EXPECT_TRUE(is_through);
}

TEST(Bot, RocketJumpsOutOfAPitThatIsBuiltAroundIt) {
  Match match(scripted_map(""));
  const PlayerId bot = match.add_bot();
  match.give(ChangeMap{bot, RegionEdit{EditOp::build, {{256, 16, 256}, {768, 176, 768}}}});
  match.give(ChangeMap{bot, RegionEdit{EditOp::carve, {{448, 16, 448}, {576, 176, 576}}}});
  match.place(bot, {512, 16, 512});
  EXPECT_TRUE(match.run_until(10, [&] {
    const Body& body = match.player(bot).body;
    return body.on_ground && body.position.y == 176;
  }));
}

}  // namespace
}  // namespace qek::bots
