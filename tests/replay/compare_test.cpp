#include "replay/rewrite.hpp"
#include "replay/summary.hpp"
#include "replay/timeline.hpp"
#include "replay/verify.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/maps.hpp"

namespace qek::replay {
namespace {

using namespace test;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Result<Comparison> compare_files(const Bytes& left, const Bytes& right) {
  return compare(*recording_timeline(replayer_of(left)), *recording_timeline(replayer_of(right)));
}

Result<Cut> cut_file(const Bytes& file, uint32_t from, uint32_t to) {
  return Replayer::open_at(memory_source(file), from).and_then([&](Replayer replayer) {
    return cut(std::move(replayer), to);
  });
}

TEST(Diff, BlamesTheInputsAndNamesWhatTheyChanged) {
  const auto with_health = [](int16_t health) {
    Take take = start_brawl();
    brawl_until(take, 9);
    brawl_until(take, 20, {SetHealth{2, health}});
    return take.file();
  };
  const Divergence found =
      value_of(compare_files(with_health(400), with_health(500))).divergence.value();
  EXPECT_EQ(found.tick, 10);
  EXPECT_EQ(found.cause, Divergence::Cause::inputs);
  EXPECT_THAT(found.in_inputs, ElementsAre(NamesField("input 0 of player 2", "health")));
  EXPECT_THAT(found.in_state, ElementsAre(NamesField("player 2", "health")));
}

TEST(Diff, BlamesTheSimulationAndShowsTheFirstStateThatBothKnow) {
  const Divergence found =
      value_of(compare_files(brawl_file(700), brawl_file(700, extra_frags_at(90))))
          .divergence.value();
  EXPECT_EQ(found.tick, 90);
  EXPECT_EQ(found.cause, Divergence::Cause::simulation);
  EXPECT_EQ(found.state_tick, 600);
  EXPECT_THAT(found.in_state, ElementsAre(NamesField("player 2", "frags")));
}

TEST(Diff, SaysWhenTheyDifferFromTheStart) {
  const Divergence found =
      value_of(compare_files(brawl_file(5), Take({}).file())).divergence.value();
  EXPECT_EQ(found.cause, Divergence::Cause::start);
  EXPECT_THAT(found.in_state, Contains(NamesField("match", "map_name")));
}

TEST(Diff, NeedsATickInCommon) {
  EXPECT_EQ(error_of(compare_files(brawl_file(5), Take({.tick = 6}).file())),
            "they have no tick in common");
}

TEST(Cut, AnyRangeVerifiesOnItsOwnAndAgreesWithTheWhole) {
  Take take = start_brawl();
  brawl_until(take, 300);
  brawl_until(take, 1300, {ChangeMap{1, block_edit(0)}});
  const Bytes whole = take.file();
  for (const auto& [from, to] :
       {std::pair{0U, 1300U}, {0U, 0U}, {599U, 600U}, {600U, 601U}, {17U, 1222U}, {1300U, 1300U}}) {
    const Bytes part = value_of(cut_file(whole, from, to)).file;
    const Verdict verdict = verify_recording(memory_source(part));
    EXPECT_TRUE(verdict.is_ok() && verdict.is_complete) << verdict.error;
    const Comparison comparison = value_of(compare_files(whole, part));
    EXPECT_FALSE(comparison.divergence);
    EXPECT_EQ(std::pair(comparison.first_tick, comparison.last_tick), std::pair(from, to));
  }
  EXPECT_THAT(error_of(cut_file(whole, 1301, 1400)), HasSubstr("ends at 1300"));
}

TEST(Cut, KeepsADesyncAndTheKeyframeThatShowsIt) {
  const Bytes whole = brawl_file(1300, extra_frags_at(500));
  const Cut part = value_of(cut_file(whole, 490, 510));
  EXPECT_EQ(part.last_tick, 600);
  const Mismatch mismatch = verify_recording(memory_source(part.file)).mismatch.value();
  EXPECT_EQ(mismatch.tick, 500);
  EXPECT_THAT(mismatch.differences, ElementsAre(NamesField("player 2", "frags")));

  EXPECT_THAT(error_of(cut_file(whole, 505, 510)), HasSubstr("desyncs at 500"));
  EXPECT_TRUE(verify_recording(memory_source(value_of(cut_file(whole, 600, 700)).file)).is_ok());
}

TEST(Rerecord, MovesNothingInAGoodRecording) {
  const Bytes file = brawl_file(700);
  const Rerecorded outcome = value_of(rerecord(replayer_of(file)));
  EXPECT_EQ(outcome.first_moved_tick, std::nullopt);
  EXPECT_GT(outcome.old_kills, 0);
  EXPECT_EQ(outcome.new_kills, outcome.old_kills);
}

TEST(Rerecord, SaysWhatMovedAndWritesTheMatchAsItGoesNow) {
  const Bytes file = brawl_file(700, extra_frags_at(90));
  const Rerecorded outcome = value_of(rerecord(replayer_of(file)));
  EXPECT_EQ(outcome.first_moved_tick, 90);
  EXPECT_THAT(outcome.moved, ElementsAre(NamesField("player 2", "frags")));
  EXPECT_THAT(outcome.moved_at_end, ElementsAre(NamesField("player 2", "frags")));
  EXPECT_FALSE(value_of(compare_files(outcome.file, brawl_file(700))).divergence);
}

TEST(Summary, KeepsApartTwoPlayersWhoHadOneId) {
  Take take = start_brawl();
  take.play({ChangeMap{2, block_edit(0)}, SetHealth{2, 0}});
  take.play({Leave{2}, Join{2, "Newcomer"}, LoadMap{"next", {}}});
  const Bytes file = take.file();
  Replayer replayer = replayer_of(file);
  const Summary summary = summarise(replayer);
  ASSERT_EQ(summary.players.size(), 4);
  EXPECT_EQ(
      to_text(as_value("", summary.players[1])),
      R"(id=2 name="Zoë" is_bot=false first_tick=1 last_tick=2 score=0 kills=0 deaths=1 edits=1)");
  EXPECT_EQ(summary.players[3].name, "Newcomer");
  ASSERT_EQ(summary.maps.size(), 2);
  EXPECT_EQ(summary.maps[0].rules.rocket_force, 200);
  EXPECT_EQ(summary.maps[1].name, "next");
}

}  // namespace
}  // namespace qek::replay
