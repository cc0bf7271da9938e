#include "replay/playback.hpp"
#include "replay/verify.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/property.hpp"

namespace qek::replay {
namespace {

using namespace test;
using testing::HasSubstr;

std::vector<Block> blocks_of(const Bytes& file) {
  BlockReader reader = value_of(BlockReader::open(memory_source(file), kRecordingFormat));
  std::vector<Block> blocks;
  while (auto block = value_of(reader.next())) blocks.push_back(std::move(*block));
  return blocks;
}

// With good checksums, whatever is in the blocks.
Bytes file_of(const std::vector<Block>& blocks) {
  Bytes file;
  append_file_header(file, kRecordingFormat);
  for (const Block& block : blocks) append_block(file, block.kind, block.payload);
  return file;
}

TEST(Damage, ARecordingCutAtAnyByteVerifiesUpToItsLastWholeBlock) {
  const Bytes file = brawl_file(130);
  const std::vector<Block> blocks = blocks_of(file);
  ASSERT_EQ(blocks.size(), 6);  // origin, world, start, and chunks of 60, 60 and 10 ticks
  for (size_t size = 0; size < file.size(); ++size) {
    const Verdict verdict = verify_recording(memory_source(ByteView(file).first(size)));
    ASSERT_TRUE(verdict.is_ok() && !verdict.is_complete) << size << ": " << verdict.error;
    ASSERT_EQ(verdict.ticks, (size >= blocks[4].offset) * 60 + (size >= blocks[5].offset) * 60);
  }
}

TEST(Damage, AnyChangedByteIsNamedByItsOffsetAndIsNeverADesync) {
  Bytes file = brawl_file(70);
  for (size_t offset = 0; offset < file.size(); ++offset) {
    const auto flip = static_cast<uint8_t>(1 + offset * 37 % 255);
    file[offset] ^= flip;
    const Verdict verdict = verify_recording(memory_source(file));
    ASSERT_THAT(verdict.error, HasSubstr(concat("damaged at byte ", offset, ':')));
    ASSERT_FALSE(verdict.mismatch);
    ASSERT_EQ(value_of(detect_format(memory_source(file))), kRecordingFormat);
    file[offset] ^= flip;
  }
}

TEST(Damage, AWiderWoundIsNamedByItsBlock) {
  Bytes file = brawl_file(70);
  const uint64_t payload = blocks_of(file).back().offset + 14;
  std::fill_n(&file[payload + 20], 16, 0);
  EXPECT_THAT(verify_recording(memory_source(file)).error,
              HasSubstr(concat("between bytes ", payload, " and ", file.size() - 1)));
}

TEST(Damage, AMissingBlockIsDamage) {
  std::vector<Block> blocks = blocks_of(brawl_file(130));
  blocks.erase(blocks.begin() + 4);
  const Verdict verdict = verify_recording(memory_source(file_of(blocks)));
  EXPECT_THAT(verdict.error, HasSubstr("does not follow tick 60"));
  EXPECT_FALSE(verdict.mismatch);
}

TEST(Damage, BytesAfterTheEndAreDamage) {
  Bytes file = brawl_file(5);
  file.push_back(0);
  EXPECT_THAT(verify_recording(memory_source(file)).error,
              HasSubstr(concat("damaged at byte ", file.size() - 1)));
}

TEST(Damage, ABlockOfAKindYetToBeInventedIsSkipped) {
  std::vector<Block> blocks = blocks_of(brawl_file(130));
  blocks.insert(blocks.begin() + 4, {.kind = 200, .payload = {1, 2, 3}});
  const Verdict verdict = verify_recording(memory_source(file_of(blocks)));
  EXPECT_TRUE(verdict.is_ok() && verdict.is_complete);
}

TEST(Damage, ANewerVersionIsRefusedByName) {
  Bytes file;
  append_file_header(file, {kRecordingFormat.magic, "", 9});
  EXPECT_THAT(verify_recording(memory_source(file)).error,
              HasSubstr("recording format version 9 is newer"));
  file.clear();
  append_file_header(file, kRecordingFormat, kSimVersion + 1);
  EXPECT_THAT(verify_recording(memory_source(file)).error,
              HasSubstr(concat("simulation version ", kSimVersion + 1, " is newer")));
}

TEST(Damage, AnotherKindOfFileIsRefused) {
  EXPECT_EQ(verify_recording(memory_source(bytes_of("<!doctype html>"))).error,
            "not a Qek recording");
}

TEST(Damage, AKeyframeOutOfRangeNeverReachesTheSimulation) {
  const Take take({.players = {{.id = 1, .body = {.position = Vec3(NAN)}}}});
  EXPECT_THAT(verify_recording(memory_source(take.file())).error, HasSubstr("out of range"));
}

TEST(Damage, NonsenseBehindGoodChecksumsGivesOnlyWellFormedStates) {
  const std::vector<Block> good = blocks_of(brawl_file(70));
  check_property(300, [&] {
    std::vector<Block> blocks = good;
    Bytes& payload = blocks[any_int(0, blocks.size() - 1)].payload;
    for (int count = any_int(1, 3); count > 0; --count) {
      payload[any_int(0, payload.size() - 1)] = static_cast<uint8_t>(any_int(0, 255));
    }
    Result<Playback> playback = Playback::open(file_of(blocks));
    while (playback && playback->step()) RC_ASSERT(is_well_formed(playback->state()));
  });
}

}  // namespace
}  // namespace qek::replay
