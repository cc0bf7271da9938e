#include "server/history/log_chain.hpp"

#include <gmock/gmock.h>

#include "server/history/folder_history.hpp"
#include "server/store/clock.hpp"
#include "site.hpp"
#include "tests/support/author.hpp"
#include "tests/support/maps.hpp"

namespace qek::history {
namespace {

using test::any_int;
using test::block_edit;
using test::value_of;
using test::with_change;
using testing::HasSubstr;

TEST(Blame, NamesWhoeverLastChangedEachCell) {
  test::check_property(10, [] {
    test::Site site({.bots = 0});
    std::vector<IVec3> points(40);
    for (IVec3& point : points) point = {any_int(0, 31), any_int(0, 31), any_int(0, 31)};
    std::vector<std::string> authors(points.size());
    for (int steps = 0; steps < 20; ++steps) {
      const std::string author = std::array{"Ann", "Ben", "Cy"}[any_int(0, 2)];
      const IVec3 min{any_int(0, 15), any_int(0, 15), any_int(0, 15)};
      const Node before = site.map().world;
      site.edit(author, RegionEdit{EditOp(any_int(1, 4) % 3),
                                   {min, min + 16},
                                   static_cast<uint8_t>(any_int(0, 1))});
      // Two logs may come and go between two questions.
      while (any_int(0, 7) == 7) site.set_log_aside();
      if (any_int(0, 15) == 15) site.restart();
      const bool asks = test::any_bool();
      for (size_t i = 0; i < points.size(); ++i) {
        if (test::cell_at(before, points[i]) != test::cell_at(site.map().world, points[i])) {
          authors[i] = author;
        }
        if (!asks) continue;
        const auto last = value_of(site.history->blame("site", points[i]).get());
        RC_ASSERT((last ? last->author.name : "") == authors[i]);
      }
    }
  });
}

TEST(Blame, PastItsLimitKeepsTheNewestStampOfLargerCubes) {
  BlameTree tree(16);
  Node world;
  const auto build = [&](IVec3 min, int64_t time_ms) {
    const Node before =
        std::exchange(world, edited(world, RegionEdit{EditOp::build, {min, min + 2}}));
    tree.stamp(before, world, {time_ms});
  };
  build({0, 0, 0}, 1);
  build({2, 0, 0}, 2);
  EXPECT_EQ(tree.at({0, 0, 0}), BlameTree::Stamp{1});
  build({512, 0, 0}, 3);
  EXPECT_EQ(tree.at({0, 0, 0}), BlameTree::Stamp{2});
  EXPECT_EQ(tree.at({512, 0, 0}), BlameTree::Stamp{3});
  EXPECT_EQ(tree.at({4, 0, 0}), std::nullopt);
}

// Logs that each hold one block by Mallory, and are ten minutes apart. The last is the map's own.
class WrittenChain {
 public:
  explicit WrittenChain(int logs) {
    std::filesystem::create_directory(folder_ / "history");
    Map map;
    for (int index = 0; index < logs; ++index) {
      const int64_t time_ms = store::now_ms() - (logs - index) * 600'000;
      Bytes log;
      replay::append_log_start(log, {"site", time_ms, map, {}, index > 0});
      map = with_change(map, block_edit(index));
      replay::append_logged_edit(log, {"Mallory", 7, time_ms, block_edit(index), map.world.hash()});
      paths.push_back(folder_ / (index + 1 < logs ? concat("history/site.", time_ms, ".auto.qekl")
                                                  : "site.qekl"));
      test::put_file(paths.back(), log);
    }
  }

  std::vector<store::Path> paths;

  Result<host::RollbackPlan> try_plan(std::optional<double> minutes = {}) {
    return history_.plan_rollback("site", {std::nullopt, "mallory", minutes}).get();
  }
  host::RollbackPlan plan(std::optional<double> minutes = {}) {
    return value_of(try_plan(minutes));
  }

 private:
  test::ScratchFolder folder_;
  FolderHistory history_{folder_.path()};
};

TEST(LogChain, GoesBackToItsBoundAndSaysWhenThatIsNotEnough) {
  const host::RollbackPlan whole = WrittenChain(kMaxChainLogs).plan();
  EXPECT_EQ(whole.to, Map());
  EXPECT_EQ(whole.remark, "");

  WrittenChain longer(kMaxChainLogs + 1);
  EXPECT_EQ(longer.plan().to, with_change({}, block_edit(0)));
  EXPECT_THAT(longer.plan().remark, HasSubstr("the history goes back only to"));
  EXPECT_EQ(longer.plan(25).tag.rollback.edits, 2);
  EXPECT_EQ(longer.plan(25).remark, "");
}

TEST(LogChain, EndsAtALogThatIsGoneOrDamaged) {
  WrittenChain chain(4);
  EXPECT_EQ(chain.plan().tag.rollback.edits, 4);
  std::filesystem::remove(chain.paths[0]);
  EXPECT_EQ(chain.plan().tag.rollback.edits, 3);
  EXPECT_THAT(chain.plan().remark, HasSubstr("the history goes back only to"));

  WrittenChain gapped(4);
  std::filesystem::resize_file(gapped.paths[2], std::filesystem::file_size(gapped.paths[2]) - 1);
  EXPECT_EQ(gapped.plan().tag.rollback.edits, 1);
  EXPECT_THAT(gapped.plan().remark, HasSubstr("the history goes back only to"));

  WrittenChain ruined(1);
  test::put_file(ruined.paths[0], bytes_of("no log at all"));
  EXPECT_THAT(ruined.try_plan().error(), HasSubstr("the edit log cannot be read"));
}

TEST(LogChain, ThatHasLostAVandalsEditsDoesNotBringThemBack) {
  const Map base{.bots = 0};
  test::Site site(base);
  site.edit("Mallory", block_edit(0));
  site.set_log_aside();
  site.ask("Admin", "rollback Mallory");
  site.edit("Trudy", block_edit(0, EditOp::build, 5));
  std::filesystem::remove_all(site.folder / "history");
  EXPECT_THAT(site.ask("Admin", "rollback Trudy"), HasSubstr("the history goes back only to"));
  EXPECT_EQ(site.map(), base);
}

}  // namespace
}  // namespace qek::history
