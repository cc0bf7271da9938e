#include <gtest/gtest.h>

#include "match.hpp"
#include "schemas/map_script.hpp"
#include "schemas/text.hpp"

namespace qek::bots {
namespace {

// A walled yard, with a shelf that no rocket jump reaches.
constexpr std::string_view kYard = R"(
  build 0 0 0  544 1024 544
  carve 16 16 16  528 1024 528
  build 384 16 16  528 600 528
  spawn 64 16 64
)";

bool climbs_to_the_shelf(std::string_view zone) {
  Match match(scripted_map(concat(kYard, zone)));
  const PlayerId bot = match.add_bot();
  return match.run_until(60, [&] {
    const Body& body = match.player(bot).body;
    return body.on_ground && body.position.y == 600;
  });
}

TEST(BotsAndZones, ABotTakesAPadOrATeleportToWhereItCouldNotGoOtherwise) {
  EXPECT_FALSE(climbs_to_the_shelf(""));
  EXPECT_TRUE(climbs_to_the_shelf("pad 96 16 400  128 20 432  460 600 416"));
  EXPECT_TRUE(climbs_to_the_shelf("teleport 96 16 400  128 80 432  460 600 416 90"));
}

TEST(BotsAndZones, BotsGoRoundResetsAndLeapThem) {
  Match match(scripted_map(R"(
    build 0 0 0  800 1024 544
    carve 16 64 16  784 1024 528
    reset 160 64 160  260 68 380
    carve 400 16 16  464 64 528
    reset 400 16 16  464 24 528
    build 640 64 200  784 100 340
    spawn 64 64 64
    rule pvp 0)"));
  const PlayerId bot = match.add_bot();
  match.add_bot();
  match.add_bot();
  size_t resets = 0;
  float furthest = 0;
  match.run(120, [&] {
    resets += match.events<Teleported>().size();
    furthest = std::max(furthest, match.player(bot).body.position.x);
  });
  EXPECT_EQ(resets, 0);
  EXPECT_GT(furthest, 600);
}

TEST(BotsAndZones, WithoutPvpTheyShootAtNobody) {
  Match match(
      scripted_map("build 0 0 0 288 400 288\ncarve 16 16 16 272 400 272\nbuild 0 400 0 288 416 "
                   "288\nspawn 64 16 64\nrule pvp 0"));
  match.add_bot(Skill::hard);
  match.add_bot(Skill::hard);
  match.run(20, [&] {
    for (const Fired& shot : match.events<Fired>()) EXPECT_LT(shot.rocket.direction.y, -0.9F);
  });
}

TEST(BotsAtScale, SmallBotsClimbAndFightAsLargeOnesDo) {
  for (const int shrink : {1, 2, 4}) {
    const auto box = [&](IVec3 min, IVec3 max) {
      min /= shrink;
      max /= shrink;
      return concat(min.x, ' ', min.y, ' ', min.z, ' ', max.x, ' ', max.y, ' ', max.z, '\n');
    };
    const float scale = 1 / static_cast<float>(shrink);
    const Map map = scripted_map(
        concat("rule scale ", scale, "\nbuild ", box({0, 0, 0}, {544, 1024 * shrink, 544}),
               "carve ", box({16, 128, 16}, {528, 1024 * shrink, 528}), "build ",
               box({384, 128, 16}, {528, 256, 528}), "spawn ", 64 / shrink, ' ', 128 / shrink, ' ',
               64 / shrink, "\nspawn ", 64 / shrink, ' ', 128 / shrink, ' ', 448 / shrink));
    Match alone(map);
    const PlayerId climber = alone.add_bot();
    EXPECT_TRUE(alone.run_until(120, [&] {
      const Body& body = alone.player(climber).body;
      return body.on_ground && body.position.y == 256 * scale;
    })) << scale;

    Match duel(map);
    duel.add_bot(Skill::hard);
    duel.add_bot(Skill::hard);
    size_t kills = 0;
    duel.run(60, [&] { kills += duel.events<Killed>().size(); });
    EXPECT_GE(kills, 4) << scale;
  }
}

}  // namespace
}  // namespace qek::bots
