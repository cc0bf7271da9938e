#include "replay/edit_log.hpp"

#include <gmock/gmock.h>

#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::replay {
namespace {

using test::block_edit;
using test::value_of;
using test::with_change;

struct WrittenLog {
  explicit WrittenLog(const Map& base = {}) : map(base) {
    append_log_start(bytes, {"arena", 1000, base, MapFiles::of(base)});
    ends.push_back(bytes.size());
  }
  LoggedEdit add(const MapChange& change, uint64_t hash_error = 0) {
    map = with_change(map, change);
    LoggedEdit edit{"Zoë", 77, 2000, change, map.world.hash() + hash_error};
    append_logged_edit(bytes, edit);
    ends.push_back(bytes.size());
    return edit;
  }

  Map map;
  Bytes bytes;
  std::vector<size_t> ends;  // of the base, then of each edit
};

WrittenLog log_of_three_blocks() {
  WrittenLog log;
  for (int place = 0; place < 3; ++place) log.add(block_edit(place));
  return log;
}

TEST(EditLog, GivesBackItsBaseAndEachEdit) {
  test::check_property(50, [] {
    const Map base = test::any_edited_map();
    WrittenLog log(base);
    std::vector<LoggedEdit> edits;
    for (int count = test::any_int(0, 10); count > 0; --count) {
      edits.push_back(log.add(test::any_map_change()));
    }
    EditLogReader reader = value_of(EditLogReader::open(memory_source(log.bytes)));
    RC_ASSERT(reader.base().map == base);
    for (const LoggedEdit& edit : edits) {
      RC_ASSERT(value_of(reader.advance()) && reader.edit() == edit);
    }
    RC_ASSERT(!value_of(reader.advance()));
    RC_ASSERT(reader.map() == log.map);
    RC_ASSERT(!reader.first_bad_edit().has_value());
  });
}

TEST(EditLog, KnowsWhereItsLastCheckpointWas) {
  WrittenLog log = log_of_three_blocks();
  append_checkpoint(log.bytes);
  log.add(block_edit(3));
  EditLogReader reader = value_of(EditLogReader::open(memory_source(log.bytes)));
  while (value_of(reader.advance())) {
  }
  EXPECT_EQ(reader.edits(), 4U);
  EXPECT_EQ(reader.edits_at_checkpoint(), 3U);
}

TEST(EditLog, SkipsAKindOfBlockThatItDoesNotKnow) {
  WrittenLog log = log_of_three_blocks();
  append_block(log.bytes, 200, bytes_of("from a later build"));
  log.add(block_edit(3));
  const EditLogVerdict verdict = verify_edit_log(memory_source(log.bytes));
  EXPECT_TRUE(verdict.is_ok()) << verdict.error;
  EXPECT_EQ(verdict.edits, 4U);
}

TEST(EditLog, CutAnywhereVerifiesUpToItsLastWholeEdit) {
  const WrittenLog log = log_of_three_blocks();
  for (size_t size = 0; size <= log.bytes.size(); ++size) {
    const EditLogVerdict verdict = verify_edit_log(memory_source(ByteView(log.bytes).first(size)));
    const auto whole = std::upper_bound(log.ends.begin(), log.ends.end(), size) - log.ends.begin();
    ASSERT_TRUE(verdict.is_ok()) << size << verdict.error;
    ASSERT_EQ(verdict.edits, std::max<int64_t>(whole - 1, 0)) << size;
    ASSERT_EQ(verdict.final_hash.has_value(), whole > 0) << size;
    ASSERT_EQ(verdict.is_complete, whole > 0 && log.ends[whole - 1] == size) << size;
  }
}

TEST(EditLog, AFlippedByteIsDamageAndNeverABadEdit) {
  const WrittenLog log = log_of_three_blocks();
  for (size_t offset = 0; offset < log.bytes.size(); ++offset) {
    Bytes bytes = log.bytes;
    bytes[offset] ^= 0x10;
    const EditLogVerdict verdict = verify_edit_log(memory_source(bytes));
    ASSERT_THAT(verdict.error, testing::HasSubstr(concat("damaged at byte ", offset, ':')));
    ASSERT_FALSE(verdict.first_bad_edit);
  }
}

TEST(EditLog, VerifyingNamesTheFirstEditWithAWrongHash) {
  WrittenLog log = log_of_three_blocks();
  const LoggedEdit bad = log.add(block_edit(3), 1);
  log.add(block_edit(4), 1);
  const EditLogVerdict verdict = verify_edit_log(memory_source(log.bytes));
  EXPECT_FALSE(verdict.is_ok());
  EXPECT_EQ(verdict.first_bad_edit, 4U);
  EXPECT_EQ(verdict.bad_edit, bad);
}

TEST(EditLog, AnEditThatTheSimulationRefusesIsBad) {
  WrittenLog log;
  append_logged_edit(log.bytes, {.change = SetRule{200, 1}, .world_hash = log.map.world.hash()});
  EXPECT_EQ(verify_edit_log(memory_source(log.bytes)).first_bad_edit, 1U);
}

}  // namespace
}  // namespace qek::replay
