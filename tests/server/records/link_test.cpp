#include "server/records/link.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "replay/zlib.hpp"
#include "schemas/map_script.hpp"
#include "tests/support/files.hpp"
#include "tests/support/results.hpp"
#include "tests/support/runs.hpp"

namespace qek::test {
namespace {

using records::decode_link;
using records::encode_link;
using records::Linked;
using testing::HasSubstr;

Linked linked_run() {
  const Map lane = value_of(run_map_script(kLane));
  return {"lane", lane, "Zoë <b>", run_along(lane, 20)};
}

TEST(Links, HoldAMapAndARunOnIt) {
  Linked linked = linked_run();
  EXPECT_EQ(value_of(decode_link(value_of(encode_link(linked, {})), {})), linked);
  linked.run.reset();
  EXPECT_EQ(value_of(decode_link(value_of(encode_link(linked, {})), {})), linked);
}

TEST(Links, NameAShippedCourseAndStillFindItOnceItHasChanged) {
  const Linked linked = linked_run();
  const std::string changed = concat(kLane, "build 400 16 32  420 400 224");
  const ShippedMap then{"lane", kLane};
  const ShippedMap now{"lane", changed};
  const Bytes link = value_of(encode_link(linked, std::array{then}));
  EXPECT_LT(link.size(), value_of(encode_link(linked, {})).size());
  EXPECT_EQ(value_of(decode_link(link, std::array{now, then})), linked);
  EXPECT_THAT(error_of(decode_link(link, std::array{now})), HasSubstr("from a newer Qek"));
}

TEST(Links, DoNotLetAnEditedCopyPassForAShippedCourse) {
  Linked linked = linked_run();
  linked.map.rules.gravity -= 10;
  const std::array known{ShippedMap{"lane", kLane}};
  EXPECT_EQ(value_of(decode_link(value_of(encode_link(linked, known)), known)).map_name,
            "lane-edited");
}

TEST(Links, CannotGiveAShippedCourseOtherMedalsOrAnotherTitle) {
  Linked doctored = linked_run();
  doctored.map.rules.gold_time = 600;
  doctored.map.title = "The hard lane";
  const Bytes holding_its_map = value_of(encode_link(doctored, {}));
  EXPECT_EQ(value_of(decode_link(holding_its_map, std::array{ShippedMap{"lane", kLane}})),
            linked_run());
}

// It never rests, and a tick's movement is any of 2,000 on each axis: up to 330 degrees a second.
TEST(Links, FitThirtySecondsOfAWildMouseInEightThousandCharacters) {
  Linked linked = linked_run();
  Random random{1};
  const auto twitch = [&] { return static_cast<int>(random.below(2001)) - 1000; };
  std::vector<Command> idle(size_t{30} * kTicksPerSecond);
  Command held;
  for (Command& command : idle) {
    held.aim.yaw += twitch();
    held.aim.pitch =
        static_cast<int16_t>(std::clamp(held.aim.pitch + twitch(), -kQuarterTurn, +kQuarterTurn));
    if (random.below(8) == 0)
      held.buttons ^= random.below(2) == 0 ? button::kJump : button::kCrouch;
    command = held;
  }
  idle.resize(idle.size() + kTicksPerSecond);  // to land
  linked.run->commands.insert(linked.run->commands.begin(), idle.begin(), idle.end());
  const Bytes link = value_of(encode_link(linked, std::array{ShippedMap{"lane", kLane}}));
  constexpr size_t kAddressCharacters = 200;
  EXPECT_LT(replay::deflated(link).value().size() * 4 / 3 + kAddressCharacters, 8000U);
}

TEST(Links, AreRefusedWhenCutShortOrWhenTheirRunDoesNotFinish) {
  Linked linked = linked_run();
  Bytes link = value_of(encode_link(linked, {}));
  for (size_t size = 0; size < link.size(); ++size) {
    EXPECT_FALSE(decode_link(ByteView(link).first(size), {})) << size;
  }
  link[0] = 200;
  EXPECT_THAT(error_of(decode_link(link, {})), HasSubstr("newer Qek"));
  linked.run->commands.pop_back();
  EXPECT_THAT(error_of(encode_link(linked, {})), HasSubstr("does not finish"));
}

// The database keeps a record's run and map in these encodings too.
TEST(Links, OfReleaseTwoStillOpen) {
  const auto opened = [](std::string_view name) {
    const Bytes link = file_bytes(source_path(concat("tests/server/records/links/", name, ".bin")));
    return value_of(decode_link(link, records::linkable_maps()));
  };
  const auto time_of = [](const Linked& linked) {
    Collider collider;
    return replay::time_run(linked.map, linked.run.value(), collider).value().milliseconds;
  };
  const Linked shipped = opened("run-on-ascent");
  EXPECT_EQ(shipped.map_name, "ascent");
  EXPECT_EQ(time_of(shipped), 6163);

  const Linked own = opened("run-on-its-own-map");
  EXPECT_EQ(own.player, "Zoë <b>");
  EXPECT_EQ(time_of(own), 4363);

  EXPECT_EQ(opened("map").map, case_map("every-setting"));
}

TEST(Links, FindEveryCourseThatWasEverReleased) {
  std::set<std::string> released;
  std::ifstream list(source_path("maps/former/released.txt"));
  for (std::string line; std::getline(list, line);) {
    std::istringstream words(line);
    std::string name;
    std::string hash;
    int sim_version = 0;
    words >> name >> sim_version >> hash;
    EXPECT_TRUE(
        records::find_course(records::linkable_maps(), name, parse_hash(hash).value(), sim_version))
        << line << " is gone: see maps/former/README.md";
    released.insert(line);
  }
  for (const ShippedMap& shipped : shipped_maps()) {
    const Map map = value_of(run_map_script(shipped.script));
    if (!map.zones.has_start()) continue;
    const std::string line =
        concat(shipped.name, ' ', kSimVersion, ' ', format_hash(replay::hash_course(map)));
    EXPECT_TRUE(released.contains(line)) << "add to maps/former/released.txt: " << line;
  }
}

}  // namespace
}  // namespace qek::test
