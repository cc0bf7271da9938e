#include <gmock/gmock.h>

#include <climits>
#include <cmath>

#include "tests/support/author.hpp"
#include "tests/support/requests.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

bool is_history_request(const EditRequest& request) {
  return std::holds_alternative<Undo>(request) || std::holds_alternative<Redo>(request);
}

TEST(Workbench, EachRequestIsOneStepToUndoAndToRedo) {
  check_property(100, [] {
    Map map = any_edited_map();
    Author author{map};
    std::vector<Map> past{map};
    for (int requests = any_int(1, 25); requests > 0; --requests) {
      const EditRequest request = any_request();
      if (!is_history_request(request)) author.ask(request);
      if (map != past.back()) past.push_back(map);
    }
    for (size_t step = past.size() - 1; step > 0; --step) {
      RC_ASSERT(author.ask(Undo{}).empty());
      RC_ASSERT((map == past[step - 1]));
    }
    RC_ASSERT(author.ask(Undo{}) == "nothing to undo");
    for (size_t step = 1; step < past.size(); ++step) {
      RC_ASSERT(author.ask(Redo{}).empty());
      RC_ASSERT((map == past[step]));
    }
    RC_ASSERT(author.ask(Redo{}) == "nothing to redo");
  });
}

TEST(Workbench, UndoRevertsJustTheCellsThatNobodyHasChangedSince) {
  check_property(30, [] {
    const auto any_edit = [] {
      const Box box = any_corner_box();
      return RegionEdit{EditOp(any_int(0, 2)),
                        {box.min / 3, box.max},
                        uint8_t(any_int(0, 2)),
                        Face(any_int(0, 5))};
    };
    Map map;
    Author mine{map};
    Author theirs{map};
    for (int edits = 0; edits < 6; ++edits) theirs.ask(any_edit());
    const Node before = map.world;
    mine.ask(any_edit());
    const Node after = map.world;
    for (int edits = 0; edits < 3; ++edits) theirs.ask(any_edit());
    const Node since = map.world;

    mine.ask(Undo{});
    int wrong_cells = 0;
    for_each_cell([&](IVec3 at) {
      const bool is_untouched = cell_at(since, at) == cell_at(after, at);
      wrong_cells += cell_at(map.world, at) != cell_at(is_untouched ? before : since, at);
    });
    RC_ASSERT(wrong_cells == 0);
    mine.ask(Redo{});
    RC_ASSERT(map.world.hash() == since.hash());
  });
}

TEST(Workbench, UndoLeavesWholeACubeThatSomeoneElseHasSloped) {
  Map map;
  Author mine{map};
  mine.ask(RegionEdit{EditOp::build, {{0, 0, 0}, {32, 16, 16}}, 1});
  Author{map}.ask(PushCorners{{{0, 0, 0}, {16, 16, 16}}, 16, true, 1, -16});
  const Node slope = cell_at(map.world, {0, 0, 0});
  mine.ask(Undo{});
  EXPECT_EQ(map.world, edited(Node{}, Patch{{{Cube{{0, 0, 0}, 16}, slope}}}));
}

TEST(Workbench, UndoingASpawnPointLeavesOtherPeoplesAlone) {
  const SpawnPoint old{{10, 16, 10}};
  const SpawnPoint other{{30, 16, 30}};
  Map map{.spawns = {old}};
  Author mine{map};
  mine.ask(AddSpawn{{{20, 16, 20}}});
  mine.ask(RemoveSpawn{old.position});
  Author{map}.ask(AddSpawn{other});
  EXPECT_EQ(mine.ask(Undo{}, Undo{}), "");
  EXPECT_THAT(map.spawns, testing::UnorderedElementsAre(old, other));
}

TEST(Workbench, AStepThatOthersHaveWipedOutDoesNotBlockTheOnesBeforeIt) {
  Map map;
  Author mine{map};
  mine.ask(block_edit(0));
  mine.ask(block_edit(1));
  Author{map}.ask(block_edit(1, EditOp::carve));
  EXPECT_EQ(mine.ask(Undo{}, Undo{}), "");
  EXPECT_TRUE(map.world.is_empty());
}

TEST(Workbench, ANewEditEndsRedoButACopyDoesNot) {
  Map map;
  Author author{map};
  author.ask(block_edit(0));
  author.ask(Undo{});
  author.ask(Copy{block_edit(0).box});
  EXPECT_EQ(author.bench.redo_history().size(), 1U);
  author.ask(block_edit(1));
  EXPECT_EQ(author.ask(Redo{}), "nothing to redo");
}

TEST(Workbench, ForgettingHistoryKeepsTheClipboard) {
  Map map;
  Author author{map};
  EXPECT_EQ(author.ask(Paste{}), "nothing has been copied");
  author.ask(block_edit(0));
  author.ask(Copy{block_edit(0).box});
  map = {};
  author.bench.forget_history();
  EXPECT_EQ(author.ask(Undo{}), "nothing to undo");
  EXPECT_EQ(author.ask(Paste{}), "");
  EXPECT_EQ(solid_volume(map.world), 8 * 8 * 8);
}

TEST(Workbench, HistoryIsFiveHundredStepsDeep) {
  Map map;
  Author author{map};
  for (int place = 0; place < 503; ++place) author.ask(block_edit(place));
  while (author.ask(Undo{}).empty()) continue;
  EXPECT_EQ(solid_volume(map.world), 3 * 8 * 8 * 8);
}

RegionEdit world_wide_layer(EditOp op, int y, uint8_t material) {
  return {op, {{0, y, 0}, {kWorldSize, y + 8, kWorldSize}}, material, Face::pos_y};
}

TEST(Workbench, DragsAcrossTheWholeWorldUndoInOneStepAndHistoryStaysBoundedInBytes) {
  Map map;
  Author author{map};
  for (const EditOp op : {EditOp::build, EditOp::paint, EditOp::carve}) {
    const Node before = map.world;
    ASSERT_EQ(author.ask(world_wide_layer(op, 16, uint8_t(op))), "");
    ASSERT_EQ(author.ask(Undo{}), "");
    EXPECT_EQ(map.world, before);
    ASSERT_EQ(author.ask(Redo{}), "");
  }
  for (int edit = 0; edit < 72; ++edit) author.ask(world_wide_layer(EditOp::build, 16, edit % 2));
  EXPECT_LT(author.bench.undo_history().size(), 72U);
  EXPECT_LE(author.bench.undo_history().bytes(), kMaxHistoryBytes);
}

TEST(Workbench, DeletingAHugeMapIsUndoneAPartAtATime) {
  Map map;
  for (int layer = 0; layer < 20; ++layer) {
    map.world = edited(map.world, world_wide_layer(EditOp::build, 16 * layer, 1));
  }
  const Node whole = map.world;
  ASSERT_GT(whole.cmap_bytes(), 2U << 20);
  Author author{map};
  ASSERT_EQ(author.ask(RegionEdit{EditOp::carve, Cube{}.box()}), "");
  int presses = 0;
  while (author.ask(Undo{}).empty()) ASSERT_LT(++presses, 8);
  EXPECT_EQ(map.world, whole);
}

TEST(Workbench, TooMuchWorkIsRefusedWithinTheBudget) {
  Map map;
  Author author{map};
  author.ask(RegionEdit{EditOp::build, {{0, 0, 0}, {512, 512, 512}}, 1});
  author.ask(Copy{{{0, 0, 0}, {512, 512, 512}}});
  for (const EditRequest& request :
       {EditRequest(Paste{{2, 2, 2}}), EditRequest(PushCorners{Cube{}.box(), 2, true, 15, 16})}) {
    WorkBudget work;
    EXPECT_THAT(std::string(author.bench.plan(request, map, work).refusal), HasSubstr("too much"));
    EXPECT_LT(work.visited, kMaxLiveEditNodes + 100);
  }
}

TEST(Workbench, AMapHoldsOnlySoManySpawnPoints) {
  Map map;
  Author author{map};
  for (size_t i = 0; i < kMaxSpawnPoints; ++i) {
    ASSERT_EQ(author.ask(AddSpawn{{Vec3(i, 16, 8)}}), "");
  }
  EXPECT_THAT(author.ask(AddSpawn{{Vec3(1, 16, 9)}}), HasSubstr("256"));
}

// Fills a request as a hostile packet could.
template <class Field>
void scramble(Field& field) {
  constexpr std::array kInts{0, 1, 2, 3, 8, 16, 30, 1022, 1024, 1026, -2, -1024, INT_MAX, INT_MIN};
  constexpr std::array kFloats{0.0F, 16.0F, -1.0F, 1e30F, NAN, INFINITY};
  if constexpr (HasFields<Field>) {
    for_each_field<Field>(kSimVersion,
                          [&](const char* /*name*/, auto member) { scramble(field.*member); });
  } else if constexpr (std::is_same_v<Field, IVec3> || std::is_same_v<Field, Vec3>) {
    for (int axis = 0; axis < 3; ++axis) scramble(field[axis]);
  } else if constexpr (std::is_same_v<Field, std::string>) {
    field.assign(any_int(0, 2) * 300, any_bool() ? 'x' : '\n');
  } else if constexpr (std::is_same_v<Field, float>) {
    field = kFloats[any_int(0, kFloats.size() - 1)];
  } else {
    field = static_cast<Field>(kInts[any_int(0, kInts.size() - 1)]);
  }
}

TEST(Workbench, AnyFieldValuesLeaveAWellFormedMap) {
  check_property(60, [] {
    Map map = any_edited_map();
    Author author{map};
    for (int requests = 0; requests < 20; ++requests) {
      EditRequest request = any_request();
      std::visit([](auto& fields) { scramble(fields); }, request);
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `author` changes the map.
      const Map before = map;
      if (!author.ask(request).empty()) RC_ASSERT((map == before));
      RC_ASSERT(is_well_formed(map));
    }
  });
}

}  // namespace
}  // namespace qek::test
