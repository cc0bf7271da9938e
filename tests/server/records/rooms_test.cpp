#include <gmock/gmock.h>

#include "schemas/map_script.hpp"
#include "server/database/record_store.hpp"
#include "server/records/book.hpp"
#include "tests/support/files.hpp"
#include "tests/support/results.hpp"
#include "tests/support/runs.hpp"

// Records in rooms other than the main one.
namespace qek::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Runs nothing until it is told to.
class HeldWorker final : public library::Worker {
 public:
  explicit HeldWorker(std::function<void()>& task) : task_(task) {}

 private:
  void post(std::function<void()> task) override { task_ = std::move(task); }
  std::function<void()>& task_;
};

class RoomRecords : public testing::Test {
 protected:
  RoomRecords() { restart({}); }

  void restart(records::RoomLimits limits) {
    const auto version = [this](const std::string& name) -> std::optional<replay::CourseHash> {
      if (!library.contains(name)) return std::nullopt;
      return replay::hash_course(library[name]);
    };
    book.emplace(store, std::make_unique<library::InlineWorker>(),
                 records::BookOptions{.library_version = version, .room_limits = limits});
  }
  static Map lane_and(std::string_view lines) {
    return value_of(run_map_script(concat(kLane, lines)));
  }
  Result<records::Ruling> run(const std::string& who, const records::Course& course, int idle = 0) {
    const replay::RecordedRun run = run_along(course.map, idle);
    const uint32_t time = replay::time_run(course.map, run, collider).value().milliseconds;
    return book->claim(course, {who, who, run, time}).get();
  }
  static std::vector<std::string> ranked(records::Reply<records::Standings> reply) {
    std::vector<std::string> names;
    const records::Standings standings = value_of(reply.get());
    for (const records::Record& record : standings.ranked) names.push_back(record.name);
    return names;
  }
  std::vector<std::string> board(const records::Course& course) {
    return ranked(book->check(course));
  }
  std::vector<std::string> shared() { return ranked(book->standings("lane")); }

  const Map lane = lane_and("");
  const Map faster = lane_and("rule move_speed 300");
  std::map<std::string, Map> library{{"lane", lane}};
  Collider collider;
  ScratchFolder folder;
  database::RecordStore store{folder.path()};
  std::optional<records::Book> book;
};

TEST_F(RoomRecords, AnEditedCourseHasItsOwnBoardUntilTheEditIsUndone) {
  value_of(run("ann", {"lane", lane, "a"}, 30));
  const uint32_t revision = book->revision_of("LANE");
  EXPECT_TRUE(value_of(run("bob", {"lane", faster, "b"})).is_new_best);

  EXPECT_THAT(shared(), ElementsAre("ann"));
  EXPECT_EQ(book->revision_of("lane"), revision);
  EXPECT_THAT(board({"lane", faster, "b"}), ElementsAre("bob"));
  EXPECT_THAT(board({"lane", faster, "c"}), IsEmpty());
  EXPECT_THAT(board({"lane", lane, "b"}), ElementsAre("ann"));
  EXPECT_THAT(board({"lane", lane}), ElementsAre("ann"));
}

TEST_F(RoomRecords, ARoomOnTheFormerVersionLeavesTheSharedBoardAloneAndRejoinsItWithTheUndo) {
  value_of(run("ann", {"lane", lane, "a"}, 30));
  book->on_main_map_changed("lane", faster);
  value_of(run("bob", {"lane", faster}));
  value_of(run("cy", {"lane", lane, "a"}));
  EXPECT_THAT(board({"lane", lane, "a"}), ElementsAre("cy"));
  EXPECT_THAT(shared(), ElementsAre("bob"));

  book->on_main_map_changed("lane", lane);
  EXPECT_THAT(board({"lane", lane, "a"}), ElementsAre("cy", "ann"));
  EXPECT_THAT(shared(), ElementsAre("cy", "ann"));
}

TEST_F(RoomRecords, RecordsFollowAPublishedMapAndOutlastTheirRoom) {
  value_of(run("ann", {"ours", faster, "a"}));
  value_of(run("bob", {"ours", faster, "a-b"}));
  library["lane"] = faster;
  EXPECT_THAT(ranked(book->on_published({"lane", faster, "a"})), ElementsAre("ann"));

  value_of(book->forget_room("a").get());
  EXPECT_THAT(board({"ours", faster, "a"}), IsEmpty());
  EXPECT_THAT(board({"ours", faster, "a-b"}), ElementsAre("bob"));
  EXPECT_THAT(shared(), ElementsAre("ann"));
}

TEST_F(RoomRecords, ARoomsOwnBoardsAreSmallAndFew) {
  restart({.board = {.records = 1}, .boards = 1});
  value_of(run("ann", {"ours", lane, "a"}));
  EXPECT_THAT(error_of(run("bob", {"ours", lane, "a"}, 9)), HasSubstr("full of faster runs"));
  EXPECT_THAT(error_of(run("bob", {"more", lane, "a"})), HasSubstr("already has records on 1"));
  restart({.cmap_bytes = 0});
  EXPECT_THAT(error_of(run("bob", {"more", lane, "a"})), HasSubstr("once it is published"));
  EXPECT_TRUE(run("bob", {"lane", lane, "a"}));
}

TEST_F(RoomRecords, ACourseAsLargeAsAnImportedArenaHasRecords) {
  const Node solid = Node::solid({});
  Node detail = Node::subdivided({solid, {}, {}, solid, {}, solid, solid, {}});
  for (int size = 4; size < 128; size *= 2) {
    Node::Children children;
    children.fill(detail);
    detail = Node::subdivided(children);
  }
  Map arena = lane;
  for (const int x : {0, 128, 256}) {
    arena.world = edited(arena.world, Patch{{{Cube{{x, 512, 512}, 128}, detail}}});
  }
  ASSERT_GT(arena.world.cmap_bytes(), 3'200'000);
  EXPECT_TRUE(value_of(run("ann", {"ours", arena, "a"})).is_new_best);
}

TEST_F(RoomRecords, ALongCheckHoldsUpNoOtherBoard) {
  for (int each = 0; each < 4; ++each) value_of(run(concat("p", each), {"lane", lane}, 20'000));
  records::Reply<records::Standings> slow;
  std::optional<bool> had_slow_one_ended;
  // It is asked about a room's course when that request has its first turn.
  const auto version = [&](const std::string& /*name*/) {
    had_slow_one_ended = library::is_ready(slow);
    return std::nullopt;
  };
  std::function<void()> work;
  book.emplace(store, std::make_unique<HeldWorker>(work), records::BookOptions{version});
  slow = book->check({"lane", faster});
  auto first = book->check({"ours", lane, "a"});
  auto last = book->check({"ours", lane, "b"});
  work();
  EXPECT_EQ(had_slow_one_ended, false);
  EXPECT_EQ(value_of(slow.get()).set_aside.size(), 4U);
}

}  // namespace
}  // namespace qek::test
