#include <gmock/gmock.h>

#include "replay/edit_filter.hpp"
#include "server/host/budgets.hpp"
#include "site.hpp"
#include "tests/support/author.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/requests.hpp"

namespace qek::history {
namespace {

using test::any_int;
using test::block_edit;
using test::SimulatedClient;
using test::Site;
using test::with_change;
using testing::HasSubstr;

const Map kNoBots{.bots = 0};
constexpr RegionEdit kDeleteAll{EditOp::carve, {IVec3(0), IVec3(kWorldSize)}};

std::string took_out(size_t edits, const std::string& name) {
  return concat("took out ", edits, edits == 1 ? " edit by " : " edits by ", isolated(name));
}

std::vector<std::string> told(const SimulatedClient& client, wire::NoticeKind kind) {
  std::vector<std::string> texts;
  for (const wire::Notice& notice : client.notices) {
    if (notice.kind == kind) texts.push_back(notice.text);
  }
  return texts;
}

// A cube of this size in which no two neighbouring cells are alike.
Node speckled(int size, Random& random) {
  if (size == kCellSize) return Node::solid(all_faces(static_cast<uint8_t>(random.next())));
  Node::Children children;
  for (Node& child : children) child = speckled(size / 2, random);
  return Node::subdivided(std::move(children));
}

// Of 1.8 MiB, which is more than one live edit or one ordinary undo can bring back.
Map large_map() {
  Random random{1};
  const Patch city{{{{IVec3(512), 128}, speckled(128, random)}}};
  return {.world = edited({}, city), .bots = 0};
}

// What a history should give: the edits that are not out, applied in order.
struct Ledger {
  struct Entry {
    std::string author;
    MapChange change;
    bool is_out = false;
  };
  std::vector<Entry> entries;
  std::vector<size_t> last_taken_out;

  size_t take_out(const std::string& author) {
    std::vector<size_t> taken;
    for (size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].author == author && !std::exchange(entries[i].is_out, true))
        taken.push_back(i);
    }
    if (!taken.empty()) last_taken_out = taken;
    return taken.size();
  }

  Map map() const {
    Map map = kNoBots;
    for (const Entry& entry : entries) map = entry.is_out ? map : with_change(map, entry.change);
    return map;
  }
};

TEST(Rollback, LeavesWhatTheOtherAuthorsAloneWouldHaveBuilt) {
  test::check_property(25, [] {
    Site site(kNoBots);
    Ledger ledger;
    for (int steps = 24; steps > 0; --steps) {
      const std::string author = std::array{"Ann", "Mallory", "Trudy"}[any_int(0, 2)];
      const int choice = any_int(0, 15);
      if (choice < 10) {
        // Large enough that most of them overlap.
        const IVec3 min = test::any_cell_corner(0, 3) * 2;
        const RegionEdit edit{EditOp(any_int(1, 4) % 3),
                              {min, min + 16},
                              static_cast<uint8_t>(any_int(0, 2)),
                              Face::pos_y};
        site.edit(author, edit);
        ledger.entries.push_back({author, edit});
      } else if (choice == 10) {
        const SetRule set{*find_rule("gravity"), static_cast<float>(any_int(1, 3))};
        site.ask(author, concat("rule gravity ", set.value));
        ledger.entries.push_back({author, set});
      } else if (choice == 11) {
        test::any_bool() ? site.restart() : site.set_log_aside();
      } else {
        const size_t edits = ledger.take_out(author);
        const std::string answer = site.ask("Admin", "rollback " + author);
        RC_ASSERT(answer.starts_with(took_out(edits, author)) ||
                  (edits == 0 && answer.starts_with("found no edits")));
        if (edits > 0 && choice == 15) {
          RC_ASSERT(site.map() == ledger.map());
          if (test::any_bool()) site.restart();
          RC_ASSERT(site.ask("Admin", "unrollback").starts_with(concat("put back ", edits)));
          for (const size_t index : ledger.last_taken_out) ledger.entries[index].is_out = false;
        }
      }
      RC_ASSERT(site.map() == ledger.map());
    }
  });
}

Map filtered_log(const store::Path& path, const std::string& without) {
  auto log = test::value_of(replay::file_source(path).and_then(replay::EditLogReader::open));
  replay::EditFilter filter(log.map());
  while (test::value_of(log.advance())) {
    if (log.edit().author == without) filter.leave_out(log.map());
    if (log.edit().author != without)
      filter.keep(log.edit().identity, log.edit().change, log.map());
  }
  return filter.map();
}

TEST(Rollback, FollowsTheFilterForEveryToolAndIsOneStepOfUndo) {
  test::check_property(20, [] {
    Site site(kNoBots);
    site.edit("Admin", block_edit(0));
    site.edit("Mallory", block_edit(1));
    for (int edits = 30; edits > 0; --edits) {
      site.edit(test::any_bool() ? "Ann" : "Mallory", test::any_request());
    }
    const Map vandalised = site.map();
    const Map mended = filtered_log(site.log_path(), "Mallory");
    site.ask("Admin", "rollback Mallory");
    RC_ASSERT(site.map() == mended);
    site.edit("Admin", Undo{});
    RC_ASSERT(site.map() == vandalised);
    site.edit("Admin", Redo{});
    RC_ASSERT(site.map() == mended);
    RC_ASSERT(site.ask("Admin", "rollback Mallory").starts_with(took_out(0, "Mallory")));
    site.ask("Admin", "unrollback");
    RC_ASSERT(site.map() == vandalised);
    site.edit("Admin", Undo{});
    RC_ASSERT(site.map().world == edited(vandalised.world, block_edit(0, EditOp::carve)));
    RC_ASSERT(site["Admin"].client.map() == site.map());
  });
}

TEST(Rollback, BringsBackEverySettingWithOneAnswerAndOneLineOfNews) {
  const Zone gate{ZoneKind::checkpoint, {{0, 0, 0}, {8, 8, 8}}};
  const Map base{.spawns = {{{8, 32, 8}}}, .bots = 0, .title = "Yard", .zones = Zones({gate})};
  Site site(base);
  for (const char* line : {"rule gravity 1", "title Mine", "addbot"}) site.ask("Mallory", line);
  site.edit("Mallory", RemoveSpawn{{8, 32, 8}});
  site.edit("Mallory", RemoveZone{gate});
  SimulatedClient& ann = site["Ann"];
  site["Admin"];
  site.match().run(0.5);
  ann.notices.clear();

  site.ask("Admin", "rollback Mallory");
  EXPECT_EQ(site.map(), base);
  EXPECT_EQ(site.match().host.state().players.size(), 3);
  EXPECT_EQ(site["Admin"].notices.size(), 1);
  EXPECT_EQ(told(site["Admin"], wire::NoticeKind::answer), std::vector{took_out(5, "Mallory")});
  EXPECT_EQ(told(ann, wire::NoticeKind::news),
            std::vector{concat(isolated("Admin"), ' ', took_out(5, "Mallory"))});
}

TEST(Rollback, OfAnySizeFitsEachTickAndKeepsWhatIsBuiltMeanwhile) {
  Map expected = large_map();
  Site site(expected);
  site.edit("Mallory", kDeleteAll);
  const auto build = [&](IVec3 min) {
    const RegionEdit edit{EditOp::build, {min, min + 6}, 3};
    site.edit("Ann", edit);
    expected = with_change(expected, edit);
  };
  site["Ann"];
  Map stepped = site.map();
  int64_t most_nodes = 0;
  site.match().on_tick = [&] {
    WorkBudget work;
    for (const Input& input : site.match().host.last_inputs()) {
      if (const auto* edit = std::get_if<ChangeMap>(&input))
        apply_change(stepped, edit->change, work);
    }
    most_nodes = std::max(most_nodes, work.visited);
  };

  site.history->holds_plans = true;
  SimulatedClient& admin = site["Admin"];
  admin.client.run_on_host("rollback Mallory");
  ASSERT_TRUE(site.match().run_until([&] { return site.history->is_holding(); }));
  build(IVec3(514));
  site.history->release();
  build(IVec3(630));
  ASSERT_FALSE(admin.was_told("took out"));
  ASSERT_TRUE(site.match().run_until([&] { return admin.was_told(took_out(1, "Mallory")); }));
  EXPECT_EQ(site.map(), expected);
  EXPECT_LE(most_nodes, host::budget::kRoomNodesPerTick);

  build(IVec3(570));
  site.edit("Admin", Undo{});
  Map only_anns = kNoBots;
  for (const int at : {514, 630, 570}) {
    only_anns = with_change(only_anns, RegionEdit{EditOp::build, {IVec3(at), IVec3(at + 6)}, 3});
  }
  // A cell that happened to have her material already is not hers.
  EXPECT_NEAR(solid_volume(site.map().world), solid_volume(only_anns.world), 16);
  EXPECT_FALSE(test::cell_at(site.map().world, IVec3(572)).is_empty());
}

TEST(Rollback, ThatARogueMadeIsTakenOutWithTheirEdits) {
  Site site(kNoBots);
  site.edit("Ann", block_edit(0));
  site.ask("Mallory", "rollback Ann");
  ASSERT_EQ(site.map(), kNoBots);
  site.ask("Admin", "rollback Mallory");
  EXPECT_EQ(site.map(), with_change(kNoBots, block_edit(0)));
  // Whereas taking out one's own edits twice does not bring them back.
  for (int times = 0; times < 2; ++times) site.ask("Ann", "rollback Ann");
  EXPECT_EQ(site.map(), kNoBots);
}

// A rollback of several pieces, of which the first has landed.
class RollbackUnderWay : public testing::Test {
 protected:
  void SetUp() override {
    site.edit("Mallory", kDeleteAll);
    site["Ann"];
    admin.client.run_on_host("rollback Mallory");
    ASSERT_TRUE(site.match().run_until([&] { return !site.map().world.is_empty(); }));
  }

  const Map base = large_map();
  Site site{base};
  SimulatedClient& admin = site["Admin"];
};

TEST_F(RollbackUnderWay, StopsAtAFailedWriteAndCanBeFinishedAndUndoneAsOne) {
  {
    const test::FileSizeLimit full(std::filesystem::file_size(site.log_path()));
    site.match().run(0.5);
  }
  EXPECT_THAT(told(admin, wire::NoticeKind::error),
              testing::ElementsAre(testing::AllOf(HasSubstr("took out part of 1 edit"),
                                                  HasSubstr("could not be saved"))));
  const Map halfway = site.map();
  site.restart();
  ASSERT_EQ(site.map(), halfway);
  EXPECT_EQ(site.ask("Admin", "rollback Mallory"), took_out(1, "Mallory"));
  EXPECT_EQ(site.map(), base);
  site.ask("Admin", "unrollback");
  EXPECT_EQ(site.map(), kNoBots);
  EXPECT_THAT(site.ask("Admin", "unrollback"), HasSubstr("has already been undone"));
}

TEST_F(RollbackUnderWay, OutlastsItsAdminAndEndsBeforeTheMapIsLeft) {
  site.match().host.disconnect(admin);
  EXPECT_THAT(site.ask("Ann", "unrollback"), HasSubstr("another rollback is under way"));
  EXPECT_THAT(site.ask("Ann", "blankmap other"), HasSubstr("started the empty map"));
  EXPECT_TRUE(site["Ann"].was_told(took_out(1, "Mallory")));
  site.ask("Ann", "load site");
  EXPECT_EQ(site.map(), base);
}

TEST(Rollback, ThatIsStillBeingWorkedOutEndsWhenAnotherMapIsLoaded) {
  Site site(kNoBots);
  site.edit("Mallory", block_edit(0));
  site.ask("Mallory", "save copy");
  site.history->holds_plans = true;
  site["Admin"].client.run_on_host("rollback Mallory");
  ASSERT_TRUE(site.match().run_until([&] { return site.history->is_holding(); }));
  site.ask("Mallory", "load copy");
  site.history->release();
  site.match().run(0.2);
  EXPECT_TRUE(site["Admin"].was_told("nothing was changed: another map was loaded meanwhile"));
  EXPECT_EQ(site.map(), with_change(kNoBots, block_edit(0)));
}

TEST(Rollback, RefusesWhatItCannotOrMayNotDo) {
  test::SimulatedMatch offline;
  SimulatedClient& alone = offline.join("alone");
  for (const char* line : {"rollback alone", "unrollback", "blame 1 2 3"}) {
    EXPECT_EQ(offline.ask(alone, line), host::kNoHistory);
  }

  Site site(kNoBots, {.password = "sesame"});
  site.ask("Owner", "login sesame");
  site.edit("Owner", block_edit(0));
  site["Mod"];
  site.ask("Owner", "moderator Mod");
  EXPECT_EQ(site.ask("Mod", "rollback Owner"), "you cannot roll back 'Owner', who is the owner");
  EXPECT_EQ(site.ask("Mod", "rollback No One 5"),
            "found no edits by 'No One' on this map in that time");
  EXPECT_THAT(site.ask("Owner", "rollback Mod -5"), HasSubstr("a duration is from"));
  EXPECT_THAT(site.ask("Owner", "rollback Mod soon"), HasSubstr("usage: rollback"));
  EXPECT_EQ(site.ask("Mod", "unrollback"), "found no rollback on this map");
  EXPECT_EQ(site.ask("Mod", "blame 1024 0 0"), "that is outside the world");
  EXPECT_THAT(site.ask("Mod", "blame 0 512 0"),
              testing::MatchesRegex(".*Owner.* #.* seconds? ago"));

  for (int count = 0; count < 30; ++count) site["Mod"].client.run_on_host("blame 0 0 0");
  for (int count = 0; count < 12; ++count) site["Mod"].client.run_on_host("unrollback");
  site.match().run(1);
  EXPECT_TRUE(site["Mod"].was_told("still being read") &&
              site["Mod"].was_told("too many rollbacks"));
}

}  // namespace
}  // namespace qek::history
