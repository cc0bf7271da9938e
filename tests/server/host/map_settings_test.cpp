#include <gtest/gtest.h>

#include "replay/edit_log.hpp"
#include "replay/recorder.hpp"
#include "replay/replayer.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_script.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"
#include "tests/support/simulated_match.hpp"

// Every way that a map travels must carry all of it. A new field joins these tests by being listed.
namespace qek::test {
namespace {

// Moves each listed field off its default, and keeps it in range.
struct FieldChanger {
  template <class T>
  void change(T& value) {
    if constexpr (HasFields<T>) {
      for_each_field<T>(kSimVersion,
                        [&](const char* /*name*/, auto field) { change(value.*field); });
    } else if constexpr (std::is_enum_v<T>) {
      value = T(static_cast<int>(value) + 1);
    } else {
      value += 1;
    }
  }
  template <class T>
  void change(std::vector<T>& values) {
    values.resize(2);
    for (T& value : values) change(value);
  }
  void change(Vec3& point) { point = Vec3(64, 32, 96) + static_cast<float>(points++); }
  static void change(Rules& rules) {
    for (const RuleInfo& rule : kRules)
      rules.*rule.member = rule.choices.empty() ? rule.standard + 1 : rule.min;
  }
  static void change(std::string& text) { text = "A title"; }
  static void change(Zones& zones) {
    zones = Zones({{ZoneKind::teleport, {{1, 2, 3}, {4, 5, 6}}, {7, 8, 9}, true, 10},
                   {.kind = ZoneKind::sign, .target = {1, 2, 3}, .text = "A sign"}});
  }
  static void change(Node& world) { world = edited(world, block_edit(0)); }

  int points = 0;
};

Map map_with_no_defaults() {
  Map map;
  FieldChanger().change(map);
  return map;
}

Map last_map_in(const Bytes& recording, bool replays) {
  replay::Replayer replayer = value_of(replay::Replayer::open(replay::memory_source(recording)));
  while (value_of(replayer.advance())) {
  }
  return replays ? replayer.state().map : replayer.keyframe()->map;
}

TEST(MapSettings, TheMapOfTheseTestsIsWellFormedAndHasEveryMemberChanged) {
  const Map map = map_with_no_defaults();
  const auto& [world, spawns, rules, bots, bot_skill, title, zones] = map;
  EXPECT_TRUE(is_well_formed(map));
  EXPECT_NE(world, Map().world);
  EXPECT_NE(spawns, Map().spawns);
  EXPECT_NE(rules, Map().rules);
  EXPECT_NE(bots, Map().bots);
  EXPECT_NE(bot_skill, Map().bot_skill);
  EXPECT_NE(title, Map().title);
  EXPECT_NE(zones, Map().zones);
}

TEST(MapSettings, TravelInAScriptACfgAndADownload) {
  const Map map = map_with_no_defaults();
  EXPECT_EQ(value_of(run_map_script(write_map_script(map))), map);
  EXPECT_EQ(value_of(run_map_settings(write_map_settings(map), map.world)), map);
  EXPECT_EQ(value_of(read_map_file(encode_map_download(map))), map);
}

TEST(MapSettings, TravelInAnEditLog) {
  const Map map = map_with_no_defaults();
  Bytes file;
  replay::append_log_start(file, {.map = map, .files = replay::MapFiles::of(map)});
  const auto log = value_of(replay::EditLogReader::open(replay::memory_source(file)));
  EXPECT_EQ(log.map(), map);
  Map in_files = log.base().files.settings;
  in_files.world = map.world;
  EXPECT_EQ(in_files, map);
}

TEST(MapSettings, TravelInARecordingsKeyframesAndInputs) {
  const Map map = map_with_no_defaults();
  replay::MemoryRecorder recorder({}, {});
  const std::vector<Input> load{LoadMap{"next", map}};
  const State state = step({}, load).state;
  recorder.record(load, {}, state);
  EXPECT_EQ(last_map_in(recorder.file(state), true), map);
  EXPECT_EQ(last_map_in(recorder.file(state), false), map);
}

TEST(MapSettings, TravelFromAnUploadThroughTheHostToEveryClient) {
  const Map map = map_with_no_defaults();
  SimulatedMatch match;
  SimulatedClient& sender = match.join("sender");
  sender.client.upload_map("sent", encode_map_download(map));
  ASSERT_TRUE(match.run_until([&] { return sender.client.replica().name() == "sent"; }));
  EXPECT_EQ(match.store.saved().at("sent"), map);
  EXPECT_EQ(match.host.state().map, map);
  EXPECT_EQ(sender.client.map(), map);
  EXPECT_EQ(match.join("latecomer").client.map(), map);
}

}  // namespace
}  // namespace qek::test
