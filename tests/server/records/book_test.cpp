#include "server/records/book.hpp"

#include <gmock/gmock.h>

#include "replay/replayer.hpp"
#include "replay/runs/found_run.hpp"
#include "schemas/map_script.hpp"
#include "server/fleet/shared_stores.hpp"
#include "server/records/memory_store.hpp"
#include "tests/support/files.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/results.hpp"
#include "tests/support/runs.hpp"

namespace qek::test {
namespace {

using records::Book;
using records::Record;
using records::Standings;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Map lane_with(std::string_view lines) { return value_of(run_map_script(concat(kLane, lines))); }

std::vector<std::string> names_of(const std::vector<Record>& records) {
  std::vector<std::string> names;
  names.reserve(records.size());
  for (const Record& record : records) names.push_back(record.name);
  return names;
}

class RecordBook : public testing::TestWithParam<std::string> {
 protected:
  records::Store& store() {
    if (GetParam() == "postgres" && !shared) shared.emplace(new_database(), "a");
    if (shared) return *shared;
    return GetParam() == "sqlite" ? static_cast<records::Store&>(database) : memory;
  }
  void limit(records::Limits limits) {
    book.emplace(store(), std::make_unique<library::InlineWorker>(),
                 records::BookOptions{.limits = limits});
  }
  void SetUp() override { limit({}); }

  Result<records::Ruling> claim(const std::string& who, int idle_ticks, const Map& map) {
    const replay::RecordedRun run = run_along(map, idle_ticks);
    const uint32_t milliseconds = replay::time_run(map, run, collider).value().milliseconds;
    return book->claim({"Lane", map}, {"id of " + who, who, run, milliseconds}).get();
  }
  records::Ruling run(const std::string& who, int idle_ticks) {
    return value_of(claim(who, idle_ticks, lane));
  }
  Standings check(const Map& map) { return value_of(book->check({"lane", map}).get()); }
  size_t count_kept() { return value_of(store().list("lane")).size(); }

  // Its time, by its own recording alone.
  uint32_t watched_time(const Record& record) {
    const auto whole = value_of(book->find(record.id, records::Store::Want::run_and_map).get());
    const Bytes file = value_of(records::recording_of(whole.value()));
    replay::Replayer replayer = value_of(replay::Replayer::open(replay::memory_source(file)));
    uint32_t milliseconds = 0;
    for_each_run(
        replayer, [&] { return value_of(replayer.advance()); },
        [&](const replay::FoundRun& found) { milliseconds = found.time.milliseconds; });
    return milliseconds;
  }

  const Map lane = lane_with("");
  Collider collider;
  ScratchFolder folder;
  database::RecordStore database{folder.path()};
  std::optional<fleet::SharedRecords> shared;
  records::MemoryStore memory;
  std::optional<Book> book;
};

INSTANTIATE_TEST_SUITE_P(Stores, RecordBook, testing::ValuesIn(with_postgres({"memory", "sqlite"})),
                         [](const auto& test) { return test.param; });

TEST_P(RecordBook, RenamesOnlyThatPlayersRecords) {
  run("ann", 0);
  run("bob", 10);
  const Standings renamed = value_of(book->rename({"lane", lane}, "id of ann", "Annie").get());
  EXPECT_THAT(names_of(renamed.ranked), ElementsAre("Annie", "bob"));
  EXPECT_EQ(value_of(book->standings("lane").get()), renamed);
}

TEST_P(RecordBook, RanksEachIdentitysBestAndTheEarlierOfTwoEqualTimes) {
  EXPECT_TRUE(run("ann", 60).is_new_best);
  EXPECT_TRUE(run("bob", 30).is_new_best);
  EXPECT_FALSE(run("bob", 31).is_new_best);
  EXPECT_FALSE(run("bob", 30).is_new_best);
  EXPECT_TRUE(run("cy'; DROP TABLE records; --", 30).is_new_best);
  const Standings standings = run("ann", 10).standings;

  EXPECT_THAT(names_of(standings.ranked), ElementsAre("ann", "bob", "cy'; DROP TABLE records; --"));
  EXPECT_EQ(value_of(book->standings("LANE").get()), standings);
  EXPECT_THAT(value_of(book->standings("other").get()).ranked, IsEmpty());
  for (const Record& record : standings.ranked)
    EXPECT_EQ(watched_time(record), record.milliseconds);

  const Record& best = standings.ranked[0];
  ASSERT_EQ(best.splits.size(), 2U);
  ASSERT_EQ(standings.stages.size(), 3U);
  EXPECT_EQ(standings.stages[0], (records::StageBest{"ann", best.splits[0]}));
}

TEST_P(RecordBook, RefusesARunThatDoesNotReplayToItsTime) {
  replay::RecordedRun honest = run_along(lane);
  const uint32_t time = replay::time_run(lane, honest, collider).value().milliseconds;
  EXPECT_THAT(error_of(book->claim({"lane", lane}, {"a", "ann", honest, time - 1}).get()),
              HasSubstr("same time"));
  honest.commands.pop_back();
  EXPECT_THAT(error_of(book->claim({"lane", lane}, {"a", "ann", honest, time}).get()),
              HasSubstr("same time"));
  EXPECT_EQ(count_kept(), 0U);
}

TEST_P(RecordBook, SetsAsideWhatAnEditBreaksAndBringsItBackWithTheUndo) {
  const Standings before = run("ann", 0).standings;
  EXPECT_THAT(names_of(check(lane_with("build 400 16 400  420 60 420")).ranked),
              ElementsAre("ann"));

  const Standings blocked = check(lane_with("build 400 16 32  420 400 224"));
  EXPECT_THAT(blocked.ranked, IsEmpty());
  EXPECT_THAT(blocked.stages, IsEmpty());
  ASSERT_THAT(names_of(blocked.set_aside), ElementsAre("ann"));
  EXPECT_EQ(watched_time(blocked.set_aside[0]), before.ranked[0].milliseconds);

  EXPECT_THAT(check(lane_with("rule move_speed 300")).ranked, IsEmpty()) << "it finishes sooner";
  EXPECT_EQ(check(lane), before);
}

TEST_P(RecordBook, KeepsAPlayersBestOnEachVersionOfACourse) {
  const Map slower = lane_with("rule move_speed 200");
  const uint32_t first = run("ann", 0).standings.ranked[0].milliseconds;
  const records::Ruling second = value_of(claim("ann", 0, slower));
  EXPECT_TRUE(second.is_new_best);
  EXPECT_GT(second.standings.ranked.at(0).milliseconds, first);
  EXPECT_EQ(second.standings.set_aside.at(0).milliseconds, first);
  EXPECT_EQ(check(lane).ranked.at(0).milliseconds, first);
}

TEST_P(RecordBook, ForgetsBeatenRunsFirstAndThenTheSlowest) {
  limit({.records_each = 2, .records = 3});
  for (int idle = 50; idle > 0; idle -= 10) run("ann", idle);
  EXPECT_EQ(count_kept(), 2U);
  run("bob", 60);
  run("cy", 70);
  EXPECT_THAT(error_of(claim("dee", 80, lane)), HasSubstr("full of faster runs"));
  EXPECT_THAT(names_of(run("eve", 65).standings.ranked), ElementsAre("ann", "bob", "eve"));
  EXPECT_EQ(count_kept(), 3U);
}

TEST_P(RecordBook, KeepsEveryStandingRecordWatchablePastTheLimitOnVersions) {
  limit({.versions = 2});
  Standings standings;
  for (int each = 0; each < 5; ++each) {
    const Map edited = lane_with(concat("build 400 16 400  420 ", 20 + 2 * each, " 420"));
    standings = value_of(claim(concat("p", each), each, edited)).standings;
  }
  ASSERT_EQ(standings.ranked.size(), 5U);
  std::set<replay::CourseHash> versions;
  for (const Record& record : standings.ranked) {
    EXPECT_EQ(watched_time(record), record.milliseconds);
    versions.insert(record.version);
  }
  EXPECT_EQ(versions.size(), 2U);
}

TEST_P(RecordBook, BoundsTheCommandsThatACheckReplays) {
  limit({.commands = 2 * run_along(lane, 30).commands.size()});
  run("ann", 10);
  run("bob", 30);
  EXPECT_THAT(names_of(run("cy", 20).standings.ranked), ElementsAre("ann", "cy"));

  replay::RecordedRun padded = run_along(lane);
  padded.commands.insert(padded.commands.begin(), 100, {});
  const uint32_t time = replay::time_run(lane, padded, collider).value().milliseconds;
  EXPECT_FALSE(book->claim({"lane", lane}, {"d", "dee", padded, time}).get());
  EXPECT_EQ(count_kept(), 2U);
}

TEST_P(RecordBook, ARecordReadsBackAsTheBrowserStoredIt) {
  const Record record = run("ann", 0).standings.ranked[0];
  const auto whole = value_of(book->find(record.id, records::Store::Want::run_and_map).get());
  const Bytes file = encode_record(whole.value());
  const records::WholeRecord read = value_of(records::decode_record(file));
  EXPECT_EQ(std::tie(read.record, read.run, read.map), std::tie(record, whole->run, whole->map));
  for (size_t size = 0; size < file.size(); size += 7) {
    EXPECT_FALSE(records::decode_record(ByteView(file).first(size))) << size;
  }
}

}  // namespace
}  // namespace qek::test
