#include "replay/edit_filter.hpp"

#include "tests/support/maps.hpp"

namespace qek::replay {
namespace {

using test::block_edit;
using test::with_change;

// A history in which the vandal's changes are left out.
struct VandalisedMap {
  explicit VandalisedMap(const Map& base = {}) : actual(base), filter(base) {}
  void by_vandal(const MapChange& change) {
    actual = with_change(actual, change);
    filter.leave_out(actual);
  }
  void by_mapper(const MapChange& change) {
    actual = with_change(actual, change);
    filter.keep(1, change, actual);
  }
  // As the editor's tools do it: by a patch, here of the whole world.
  void patch_to(const Node& world) { by_mapper(Patch{{{Cube(), world}}}); }

  Map actual;
  EditFilter filter;
};

TEST(EditFilter, WithNothingLeftOutGivesTheRealMap) {
  test::check_property(100, [] {
    VandalisedMap map(test::any_edited_map());
    std::vector<Node> worlds{map.actual.world};
    for (int count = test::any_int(1, 12); count > 0; --count) {
      if (test::any_bool())
        map.by_mapper(test::any_map_change());
      else
        map.patch_to(worlds[test::any_int(0, static_cast<int>(worlds.size()) - 1)]);
      worlds.push_back(map.actual.world);
    }
    RC_ASSERT(map.filter.map() == map.actual);
  });
}

TEST(EditFilter, KeepsOtherPeoplesEditsAndRules) {
  VandalisedMap map;
  map.by_mapper(block_edit(0));
  map.by_vandal(RegionEdit{EditOp::carve, Cube().box()});
  map.by_vandal(SetRule{0, 5});
  map.by_mapper(block_edit(1));
  map.by_mapper(SetRule{1, 5});
  EXPECT_EQ(map.filter.map(),
            with_change(with_change(with_change({}, block_edit(0)), block_edit(1)), SetRule{1, 5}));
}

TEST(EditFilter, APatchDoesNotCarryTheVandalsCubesThatItLeftAlone) {
  VandalisedMap map;
  map.by_vandal(block_edit(0));
  map.patch_to(edited(map.actual.world, block_edit(1)));
  EXPECT_EQ(map.filter.map(), with_change({}, block_edit(1)));
}

TEST(EditFilter, AnUndoDoesNotBringTheVandalsCubesBack) {
  VandalisedMap map(with_change({}, block_edit(1)));
  map.by_vandal(block_edit(0));
  const Node before = map.actual.world;
  map.by_mapper(RegionEdit{EditOp::carve, Cube().box()});
  map.patch_to(before);
  EXPECT_EQ(map.filter.map(), with_change({}, block_edit(1)));
}

TEST(EditFilter, AnUndoDoesNotBringTheVandalsHoleBack) {
  const Map base = with_change({}, block_edit(0));
  VandalisedMap map(base);
  map.by_vandal(block_edit(0, EditOp::carve));
  map.by_mapper(block_edit(0, EditOp::build, 6));
  map.patch_to({});
  EXPECT_EQ(map.filter.map(), base);
}

TEST(EditFilter, RepaintingTheVandalsCubesDoesNotKeepThem) {
  const Map base = with_change({}, block_edit(1));
  const RegionEdit paint{EditOp::paint, Cube().box(), 5, Face::pos_y};
  VandalisedMap map(base);
  map.by_vandal(block_edit(0));
  map.patch_to(edited(map.actual.world, paint));
  EXPECT_EQ(map.filter.map(), with_change(base, paint));
}

TEST(EditFilter, ASpawnListKeepsOnlyWhatItsAuthorChanged) {
  const SpawnPoint old{{1, 1, 1}};
  const SpawnPoint trap{{2, 2, 2}};
  const SpawnPoint added{{3, 3, 3}};
  VandalisedMap map({.spawns = {old}});
  map.by_vandal(SetSpawns{{trap}});
  map.by_mapper(SetSpawns{{trap, added}});
  EXPECT_EQ(map.filter.map().spawns, (std::vector{old, added}));
}

}  // namespace
}  // namespace qek::replay
