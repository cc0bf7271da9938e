#include <gmock/gmock.h>

#include "replay/flat_input.hpp"
#include "replay/verify.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/take.hpp"

// Small files with good checksums, made to cost a reader much.
namespace qek::replay {
namespace {

// A recording of tick 0 alone, which has yet to end.
Bytes unfinished_recording() {
  return RecordingEncoder({.source = "test"}).encode({.before = State(), .after = State()});
}

void append_chunk_of(Bytes& file, Builder& builder,
                     const std::vector<flatbuffers::Offset<fb::Input>>& inputs) {
  const std::vector<uint32_t> hashes{0};
  const std::vector<uint16_t> act_counts{0};
  const Bytes none;
  const std::vector<fb::Kill> kills;
  append_table(
      file, fb::RecordingBlock::Chunk, builder,
      fb::CreateChunkDirect(builder, 1, &hashes, &act_counts, &none, &none, &inputs, &kills));
}

TEST(CostlyFiles, AChunkThatPointsAtOneInputManyTimesIsRefused) {
  Map map;
  for (int place = 0; place < 20; ++place)
    map = test::with_change(map, test::block_edit(2 * place));
  for (const Input& input : {Input(LoadMap{"large", map}), Input(Rename{1, std::string(1000, 'x')}),
                             Input(ChangeMap{1, patch_between({}, map.world)})}) {
    Bytes file = unfinished_recording();
    Builder builder;
    append_chunk_of(file, builder, std::vector(40, to_flat(builder, input, 0, 0, kSimVersion)));
    EXPECT_THAT(verify_recording(memory_source(file)).error, testing::HasSubstr("more than once"));
  }
}

TEST(CostlyFiles, AChunkThatIsMostlyPaddingIsRefused) {
  Bytes file = unfinished_recording();
  Builder builder;
  builder.CreateVector(Bytes(1 << 20));
  append_chunk_of(file, builder, {});
  EXPECT_THAT(verify_recording(memory_source(file)).error, testing::HasSubstr("far larger"));
}

TEST(CostlyFiles, ABlockThatNobodyWantsIsNotDecompressed) {
  Bytes file;
  append_file_header(file, kRecordingFormat);
  append_block(file, 200, Bytes(1 << 20));
  BlockReader reader = *BlockReader::open(memory_source(file), kRecordingFormat);
  const std::optional<Block> block = *reader.next(BlockReader::only(fb::RecordingBlock::Chunk));
  EXPECT_EQ(block->kind, 200);
  EXPECT_TRUE(block->payload.empty());
  EXPECT_EQ(reader.offset(), file.size());
}

}  // namespace
}  // namespace qek::replay
