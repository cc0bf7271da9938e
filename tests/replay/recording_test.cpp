#include <cmath>

#include "replay/verify.hpp"
#include "sim/hash.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/maps.hpp"

namespace qek::replay {
namespace {

using namespace test;

Input any_recorded_input() {
  const auto player = static_cast<PlayerId>(any_int(0, 4));
  switch (any_int(0, 20)) {
    case 1: return Join{player, "Zoë", any_bool()};
    case 2: return Leave{player};
    case 3: return Rename{player, std::string("a\0\xff", any_int(0, 3))};
    case 4: return Spawn{player};
    case 5: return Withdraw{player};
    case 6: return Teleport{player, {any_float(-9, 2000), any_float(0, 99), any_float(0, 99)}};
    case 7: return SetGod{player, any_bool()};
    case 8: return SetHealth{player, static_cast<int16_t>(any_int(-5, 600))};
    case 9: return ChangeMap{player, any_map_change()};
    case 10: return LoadMap{"other", any_edited_map()};
    case 11:
      return RestoreSavepoint{player, {.body = {{any_float(-9, 99), 50, 50}}, .rockets = {{}}}};
    default:
      const Aim aim{static_cast<uint16_t>(any_int(0, UINT16_MAX)),
                    static_cast<int16_t>(any_int(INT16_MIN, INT16_MAX))};
      return Act{player, {aim, static_cast<uint16_t>(any_int(0, UINT16_MAX))}};
  }
}

int stored_worlds(const Bytes& file) {
  constexpr uint8_t kWorldBlock = 1;
  BlockReader blocks = value_of(BlockReader::open(memory_source(file), kRecordingFormat));
  int count = 0;
  while (const auto block = value_of(blocks.next())) count += block->kind == kWorldBlock ? 1 : 0;
  return count;
}

TEST(Recording, GivesBackAnyInputsInTheirOrderAndVerifies) {
  check_property(25, [] {
    Take take({.tick = static_cast<uint32_t>(any_int(0, 100000)), .map = any_edited_map()});
    std::vector<std::vector<Input>> ticks(any_int(0, 130));
    for (std::vector<Input>& inputs : ticks) {
      for (int count = any_int(0, 3); count > 0; --count) inputs.push_back(any_recorded_input());
      take.play(inputs);
    }
    const Bytes file = take.file();
    Replayer replayer = replayer_of(file);
    for (const std::vector<Input>& inputs : ticks) {
      RC_ASSERT(value_of(replayer.advance()) && replayer.is_in_sync());
      RC_ASSERT(static_cast<bool>(replayer.recorded().inputs == inputs));
    }
    RC_ASSERT(!value_of(replayer.advance()) && replayer.reader().is_complete());
    RC_ASSERT(static_cast<bool>(replayer.state() == take.state));
  });
}

TEST(Recording, KeepsTheSignOfZero) {
  Take take({});
  take.play({ChangeMap{kNobody, SetRule{*find_rule("gravity"), -0.0F}}});
  ASSERT_TRUE(std::signbit(take.state.map.rules.gravity));
  EXPECT_TRUE(verify_recording(memory_source(take.file())).is_ok());
}

TEST(Recording, HandsOutAChunkEverySecondAndAKeyframeEveryTen) {
  State state;
  Recorder recorder(state);
  std::vector<uint32_t> keyframes;
  uint32_t handed_out = 0;
  while (state.tick < 1300) {
    state = step(state, {}).state;
    if (const auto chunk = recorder.record({}, {}, state)) {
      handed_out = chunk->ticks.back().tick;
      if (chunk->after) keyframes.push_back(chunk->after->tick);
    }
    ASSERT_LE(state.tick - handed_out, kTicksPerSecond);
  }
  EXPECT_THAT(keyframes, testing::ElementsAre(600, 1200));
}

TEST(Recording, CanBeSavedAndGoOn) {
  Take take = start_brawl();
  for (const uint32_t ticks : {1, 60, 61, 600, 700}) {
    brawl_until(take, ticks);
    const Verdict verdict = verify_recording(memory_source(take.file()));
    EXPECT_TRUE(verdict.is_ok() && verdict.is_complete);
    EXPECT_EQ(verdict.ticks, ticks);
    EXPECT_EQ(verdict.final_hash, hash_state(take.state));
  }
}

TEST(Recording, StoresTheWorldAgainOnlyAfterEnoughEdits) {
  Take take = start_brawl();
  brawl_until(take, 1900, {ChangeMap{1, block_edit(0)}});
  EXPECT_EQ(stored_worlds(take.file()), 1);

  std::vector<Input> many;
  for (int place = 0; place < 1000; ++place) many.emplace_back(ChangeMap{1, block_edit(place)});
  brawl_until(take, 4300, many);
  EXPECT_EQ(stored_worlds(take.file()), 2);
  EXPECT_TRUE(verify_recording(memory_source(take.file())).is_ok());
}

TEST(Verify, NamesTheFirstBadTickItsInputsAndTheFieldsAtTheNextKeyframe) {
  const Verdict verdict = verify_recording(memory_source(brawl_file(1300, extra_frags_at(707))));
  ASSERT_TRUE(verdict.mismatch);
  EXPECT_EQ(verdict.mismatch->tick, 707);
  EXPECT_EQ(verdict.mismatch->inputs.size(), 3);
  EXPECT_EQ(verdict.mismatch->keyframe_tick, 1200);
  EXPECT_THAT(verdict.mismatch->differences, testing::ElementsAre(NamesField("player 2", "frags")));
  EXPECT_TRUE(verdict.is_complete);
  EXPECT_EQ(verdict.error, "");
}

TEST(Verify, HasAStateToShowWhereverTheRecordingEnds) {
  for (const uint32_t ticks : {119, 120, 121, 600}) {
    const Verdict verdict =
        verify_recording(memory_source(brawl_file(ticks, extra_frags_at(ticks))));
    ASSERT_TRUE(verdict.mismatch);
    EXPECT_EQ(verdict.mismatch->keyframe_tick, ticks);
    EXPECT_EQ(verdict.mismatch->differences.size(), 1);
  }
}

}  // namespace
}  // namespace qek::replay
