#include "schemas/map_script.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "sim/aim.hpp"
#include "sim/world/query.hpp"
#include "sim/world/shape.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Map scripted(std::string_view script) { return value_of(run_map_script(script)); }

TEST(MapScript, RunsEachOperation) {
  const Map map = scripted(
      "build 0 0 0 64 16 64 3\n"
      "carve 8 8 8 15 16 16\n"
      "paint 0 0 0 8 16 8 +y 5\n"
      "deformed 64 16 0 16  0 0 0 0 -128 0 0 -128  1 2 3 4 5 6\n"
      "spawn 32 16 32.5 -90\n"
      "rule rocket_force 400\n"
      "bots 5\n");
  Map expected{.spawns = {{{32, 16, 32.5F}, 3 * kQuarterTurn}}, .bots = 5};
  expected.rules.rocket_force = 400;
  const Node slope = Node::deformed({0, 0, 0, 0, -128, 0, 0, -128}, {1, 2, 3, 4, 5, 6});
  for (const MapChange& change :
       std::vector<MapChange>{RegionEdit{EditOp::build, {{0, 0, 0}, {64, 16, 64}}, 3},
                              RegionEdit{EditOp::carve, {{8, 8, 8}, {16, 16, 16}}},
                              RegionEdit{EditOp::paint, {{0, 0, 0}, {8, 16, 8}}, 5, Face::pos_y},
                              Patch{{{{{64, 16, 0}, 16}, slope}}}}) {
    expected = with_change(expected, change);
  }
  EXPECT_EQ(map, expected);
}

TEST(MapScript, ClampsBoxesToTheWorld) {
  EXPECT_EQ(scripted("build -50 -50 -50 5000 5000 5000").world, Node::solid({}));
  EXPECT_EQ(scripted("build 2000 0 0 2008 8 8"), Map{});
}

TEST(MapScript, ReadsTheSameHoweverItWasTyped) {
  const Map expected = scripted("paint 0 0 0 8 8 8 -x 1\nbuild 0 0 0 8 8 8 2\nrule gravity 1.5\n");
  for (const std::string_view script : {
           "\xEF\xBB\xBF"
           "build 0 0 0 8 8 8 2\r\n\r\nrule gravity 1.5",
           "build 0 0 0 8 8 8 2\rrule gravity 1.5\r\x1A",
           "\tBUILD\t0,0,0, 8,8,8 ,2 # a block\n\n# caf\xE9\nRule GRAVITY 1.50#\n",
           "build\xC2\xA0"
           "0 0 \xE2\x88\x92"
           "4 8.0 +8 08 2\nrule gravity 15e-1",
       }) {
    EXPECT_EQ(scripted(script), expected) << script;
  }
}

TEST(MapScript, ReadsUtf16InBothByteOrders) {
  std::string little;
  std::string big;
  for (const char16_t unit : std::u16string_view(u"\uFEFFbots\u00A05 # \u0A0A\r\n")) {
    little += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit & 0xFF)};
  }
  EXPECT_EQ(scripted(little).bots, 5);
  EXPECT_EQ(scripted(big).bots, 5);
}

TEST(MapScript, AnErrorNamesTheLineAndWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"biuld 0 0 0 8 8 8", "'biuld' is not one of build, carve"},
      {"build 0 0 0 8 8", "z1 is missing (usage: build x0"},
      {"build 0 0 0 8 8 8 1 2", "'2' is one value too many"},
      {"build 0 0 0 8 8 8 256", "the material must be a whole number from 0 to 255, not '256'"},
      {"build 0 0 0 8 8.5 8", "y1 must be a whole number"},
      {"build 0 0 0 8 8 99999999999", "z1 must be a whole number"},
      {"carve 16 0 0 8 8 8", "x1 (8) must be more than x0 (16)"},
      {"paint 0 0 0 8 8 8 top 1", "the face must be a sign and an axis, such as +x, not 'top'"},
      {"paint 0 0 0 8 8 8 +y", "the material is missing"},
      {"ramp 0 0 0 8 16 8 +x", "rises 16 in 8"},
      {"ramp 0 0 0 8 8 8 +y", "towards +x, -x, +z or -z"},
      {"ramp -8 0 0 8 8 8 +x", "inside the world"},
      {"deformed 4 0 0 8 0 0 0 0 0 0 0 0", "multiples of it"},
      {"deformed 0 0 0 8 0 0 0 0 0 0 0 128", "from -128 to 127"},
      {"spawn 0 nan 0", "y must be a number from 0 to 1024, not 'nan'"},
      {"rule gravty 1", "no rule called 'gravty'"},
      {"rule gravity -1", "gravity must be a number from 0 to 10000"},
      {"rule self_knockback 1,6", "'1,6' looks like a number with a decimal comma"},
      {"bots 9", "from 0 to 8"},
  };
  for (const auto& [line, problem] : cases) {
    const std::string error = error_of(run_map_script("# a map\r\n\r\n" + line + "\r\nbots 1"));
    EXPECT_THAT(error, StartsWith("line 3: "));
    EXPECT_THAT(error, HasSubstr(problem));
  }
}

TEST(MapScript, TakesEveryRuleAtBothEndsOfItsRange) {
  for (const RuleInfo& rule : kRules) {
    for (const float value : {rule.min, rule.max}) {
      EXPECT_EQ(scripted(concat("rule ", rule.name, ' ', value)).rules.*rule.member, value);
    }
  }
}

TEST(MapScript, RefusesOneSpawnPointTooMany) {
  std::string script;
  for (size_t i = 0; i < kMaxSpawnPoints; ++i) script += "spawn 1 2 3\n";
  EXPECT_TRUE(is_well_formed(scripted(script)));
  EXPECT_THAT(error_of(run_map_script(script + "spawn 1 2 3")), HasSubstr("at most 256"));
}

TEST(MapScript, SettingsMayNotChangeTheWorld) {
  EXPECT_EQ(error_of(run_map_settings("bots 1\nbuild 0 0 0 8 8 8", {})),
            "line 2: 'build' is not one of spawn, rule, rules, bots, title, start, checkpoint, "
            "finish, reset, teleport, pad, sign");
}

TEST(MapScript, RoundTripsAnyMap) {
  check_property(150, [] {
    const Map map = any_edited_map();
    RC_ASSERT(scripted(write_map_script(map)) == map);
    RC_ASSERT(value_of(run_map_settings(write_map_settings(map), map.world)) == map);
  });
}

TEST(MapScript, RoundTripsEveryYaw) {
  for (int yaw = 0; yaw < kFullTurn; yaw += 7) {
    const Map map{.spawns = {{{1, 2, 3}, static_cast<uint16_t>(yaw)}}};
    ASSERT_EQ(scripted(write_map_settings(map)), map) << yaw;
  }
}

TEST(MapScript, IsWrittenWithOneLineForABoxOfManyCubes) {
  const std::string script = "spawn 1 2 3 10\nbuild 2 6 10  130 94 78  1 1 1 4 1 1\n";
  EXPECT_EQ(write_map_script(scripted(script)), script);
}

// Where the matter above (x + 0.5, z + 0.5) ends, if it stands on `floor`.
double surface_height(const Node& world, int x, int floor, int z) {
  double height = floor;
  for_each_leaf(
      world, {{x, floor, z}, {x + 1, kWorldSize, z + 1}}, [&](const Node& leaf, const Cube& cube) {
        const Heights top = shape_of(leaf).top;
        const double along_x = (x + 0.5 - cube.min.x) / cube.size * (top[1] - top[0]);
        const double along_z = (z + 0.5 - cube.min.z) / cube.size * (top[3] - top[0]);
        height =
            std::max(height, cube.min.y + (top[0] + along_x + along_z) * cube.size / kFullHeight);
      });
  return height;
}

TEST(MapScript, ARampFollowsItsPlane) {
  check_property(100, [] {
    const int rise = 2 * any_int(1, 12);
    const bool is_exact = any_bool();
    const int run = is_exact ? rise << any_int(0, 3) : rise + 2 * any_int(0, 30);
    const int axis = 2 * any_int(0, 1);
    const bool is_forward = any_bool();
    Box box{2 * IVec3{any_int(0, 20), any_int(0, 20), any_int(0, 20)}};
    box.max = box.min + IVec3{16, rise, 16};
    box.max[axis] = box.min[axis] + run;
    const Node world =
        scripted(concat("ramp ", box.min.x, ' ', box.min.y, ' ', box.min.z, ' ', box.max.x, ' ',
                        box.max.y, ' ', box.max.z, is_forward ? " +" : " -", axis == 0 ? 'x' : 'z'))
            .world;
    for (int step = 0; step < run; ++step) {
      IVec3 place = box.min + 7;
      place[axis] = is_forward ? box.min[axis] + step : box.max[axis] - 1 - step;
      const double plane = box.min.y + (step + 0.5) * rise / run;
      const double error = std::abs(surface_height(world, place.x, box.min.y, place.z) - plane);
      RC_ASSERT(error <= (is_exact ? 1e-9 : kCellSize));
    }
    RC_ASSERT(box.contains(differing_box(world, {})));
  });
}

TEST(MapScript, ARampReplacesItsBoxWithTheLargestCubes) {
  EXPECT_EQ(scripted("build 0 0 0 128 64 64 7\nramp 0 0 0 128 64 64 +x 2"),
            scripted("deformed 0 0 0 64  0 0 0 0 -128 -64 -64 -128  2\n"
                     "deformed 64 0 0 64  0 0 0 0 -64 0 0 -64  2"));
}

TEST(MapScript, ACeilingRampHangsFromTheTop) {
  EXPECT_EQ(scripted("ramp 0 0 0 16 8 16 -z 2 CEILING").world,
            scripted("deformed 0 0 0 8  0 0 64 64 0 0 0 0  2\n"
                     "deformed 8 0 0 8  0 0 64 64 0 0 0 0  2\n"
                     "deformed 0 0 8 8  64 64 127 127 0 0 0 0  2\n"
                     "deformed 8 0 8 8  64 64 127 127 0 0 0 0  2")
                .world);
}

}  // namespace
}  // namespace qek::test
