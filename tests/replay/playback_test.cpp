#include "replay/playback.hpp"

#include "replay/edit_log.hpp"
#include "sim/hash.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/maps.hpp"

namespace qek::replay {
namespace {

using namespace test;

// Ada builds three blocks. `wrong_edit` is logged with a hash that it does not give.
Bytes log_to_play(int wrong_edit = 0) {
  Map map;
  Bytes log;
  append_log_start(log, {"arena", 1000, map, MapFiles::of(map)});
  for (int edit = 1; edit <= 3; ++edit) {
    map = with_change(map, block_edit(edit));
    const uint64_t hash = map.world.hash() + (edit == wrong_edit ? 1 : 0);
    append_logged_edit(log, {"Ada", 1, 2000, block_edit(edit), hash});
  }
  return log;
}

TEST(Playback, SeeksAnywhereInAnyOrderAcrossEditsAndMapLoads) {
  Take take = start_brawl();
  std::vector<uint64_t> hashes{hash_state(replayer_of(take.file()).state()),
                               hash_state(take.state)};
  take.meddle = [&](State& state) { hashes.push_back(hash_state(state)); };
  brawl_until(take, 650, {ChangeMap{1, block_edit(3)}});
  brawl_until(take, 1900, {LoadMap{"empty", {}}});
  Playback playback = value_of(Playback::open(take.file()));
  for (const uint32_t tick : {1900, 0, 600, 599, 601, 1201, 1200, 1, 1800, 651, 650, 650, 1900}) {
    playback.seek(tick);
    EXPECT_EQ(hash_state(playback.state()), hashes[tick]) << tick;
    EXPECT_EQ(playback.inputs().empty(), tick == 0);
  }
  EXPECT_FALSE(playback.step());
  playback.seek(-5);
  EXPECT_EQ(playback.state().tick, 0);
  playback.seek(int64_t{1} << 40);
  EXPECT_EQ(playback.state().tick, 1900);
  EXPECT_EQ(playback.first_bad_tick(), std::nullopt);
}

TEST(Playback, ASeekSimulatesOnlyFromTheKeyframeBefore) {
  Playback playback = value_of(Playback::open(brawl_file(1300, extra_frags_at(599))));
  playback.seek(601);
  EXPECT_EQ(playback.first_bad_tick(), std::nullopt);
}

TEST(Playback, MarksKillsEditsAndMapLoads) {
  Take take = start_brawl();
  take.play({SetHealth{2, 0}});
  take.play({ChangeMap{3, block_edit(0)}});
  take.play({LoadMap{"empty", {}}});
  const Playback playback = value_of(Playback::open(take.file()));
  EXPECT_THAT(std::vector(playback.marks().begin(), playback.marks().end()),
              testing::ElementsAre(Mark{Mark::Kind::kill, 2, 2, 2}, Mark{Mark::Kind::edit, 3, 3},
                                   Mark{Mark::Kind::map_load, 4}));
}

TEST(Playback, FindsABadTickAndIsPutRightByTheNextKeyframe) {
  Playback playback = value_of(Playback::open(brawl_file(700, extra_frags_at(100))));
  while (playback.step()) {
    const uint32_t tick = playback.state().tick;
    ASSERT_EQ(playback.is_in_sync(), tick < 100 || tick > 600) << tick;
  }
  EXPECT_EQ(playback.first_bad_tick(), 100);
}

TEST(Playback, EndsWhereADamagedFileDoes) {
  Bytes file = brawl_file(130);
  file[file.size() - 9] ^= 1;
  Playback playback = value_of(Playback::open(file));
  EXPECT_THAT(playback.damage(), testing::HasSubstr(concat(file.size() - 9)));
  EXPECT_FALSE(playback.is_complete());
  playback.seek(130);
  EXPECT_EQ(playback.state().tick, 120);
  EXPECT_FALSE(playback.step());
}

TEST(Playback, PlaysAnEditLogAnEditATick) {
  Playback playback = value_of(Playback::open(log_to_play()));
  EXPECT_TRUE(playback.is_time_lapse() && playback.is_complete());
  EXPECT_EQ(playback.marks().size(), 3);
  playback.seek(2);
  EXPECT_EQ(playback.state().map, with_change(with_change({}, block_edit(1)), block_edit(2)));
  EXPECT_EQ(playback.state().players.at(0).name, "Ada");
  EXPECT_EQ(playback.first_bad_tick(), std::nullopt);
}

TEST(Playback, ABadEditInALogIsABadTick) {
  Playback playback = value_of(Playback::open(log_to_play(2)));
  playback.seek(3);
  EXPECT_EQ(playback.first_bad_tick(), 2);
}

}  // namespace
}  // namespace qek::replay
