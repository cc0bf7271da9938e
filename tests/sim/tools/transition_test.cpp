#include "sim/tools/transition.hpp"

#include "tests/support/author.hpp"

namespace qek {
namespace {

using test::with_change;

// Checks each change against the limits, and returns the largest that the map became.
uint32_t run_transition(Map& map, const Map& from, const Map& to) {
  uint32_t most_bytes = 0;
  for (Transition transition(from, to); !transition.is_finished();) {
    WorkBudget looking{Transition::kMostNodesPerChange};
    WorkBudget applying = looking;
    if (const std::optional<MapChange> change = transition.next_change(map, looking)) {
      EXPECT_EQ(apply_change(map, *change, applying), std::nullopt);
    }
    EXPECT_FALSE(looking.exceeded());
    most_bytes = std::max(most_bytes, map.world.cmap_bytes());
  }
  return most_bytes;
}

// Its parts are shared, so it is quick to make at any size.
Node chequered(int size) {
  Node::Children children;
  if (size > 2 * kCellSize) children.fill(chequered(size / 2));
  if (size == 2 * kCellSize) children[0] = children[3] = children[5] = Node::solid({});
  return Node::subdivided(std::move(children));
}

TEST(Transition, TurnsAnyMapIntoAnyOther) {
  test::check_property(100, [] {
    const Map from = test::any_edited_map();
    const Map to = test::any_edited_map();
    Map map = from;
    run_transition(map, from, to);
    RC_ASSERT(map == to);
  });
}

TEST(Transition, LeavesExactlyTheCellsThatOthersHaveChanged) {
  test::check_property(10, [] {
    const auto with_boxes = [](Map map) {
      for (int count = 0; count < 12; ++count) {
        const auto material = static_cast<uint8_t>(test::any_int(0, 1));
        map = with_change(map, RegionEdit{EditOp(count % 3), test::any_corner_box(), material});
      }
      return map;
    };
    const Map from = with_boxes({});
    const Map to = with_boxes({});
    const Map now = with_boxes(from);
    Map map = now;
    run_transition(map, from, to);
    int wrong = 0;
    test::for_each_cell([&](IVec3 point) {
      const auto cell = [&](const Map& in) { return test::cell_at(in.world, point); };
      wrong += cell(map) == cell(cell(now) == cell(from) ? to : now) ? 0 : 1;
    });
    RC_ASSERT(wrong == 0);
  });
}

TEST(Transition, KeepsTheZonesAndRulesOfOthersAndTheOrderOfCheckpoints) {
  const auto gates = [](std::initializer_list<int> places) {
    std::vector<Zone> list;
    for (const int x : places) list.push_back({ZoneKind::checkpoint, {{x, 0, 0}, {x + 8, 8, 8}}});
    return Map{.zones = Zones(std::move(list))};
  };
  Map map = with_change(gates({90, 10, 50, 30}), SetRule{0, 7});
  run_transition(map, with_change(gates({90, 10, 30, 92}), SetRule{0, 5}), gates({10, 20, 30, 40}));
  EXPECT_EQ(map, with_change(gates({10, 20, 50, 30, 40}), SetRule{0, 7}));
}

TEST(Transition, PutsFineDetailInThePlaceOfALargeSlope) {
  const Cube cube{IVec3(0), 512};
  const Map from{edited({}, Patch{{{cube, Node::deformed({0, 0, 0, 0, -7, -90, 0, -33}, {})}}})};
  const Map to{edited({}, Patch{{{{IVec3(128), 64}, chequered(64)}}})};
  Map map = from;
  run_transition(map, from, to);
  EXPECT_EQ(map, to);
}

TEST(Transition, BetweenTwoLargeWorldsMakesRoomFirst) {
  const auto with_detail_at = [](int x) {
    return Map{edited(
        {}, Patch{{{{{x, 0, 0}, 256}, chequered(256)}, {{{x, 256, 0}, 256}, chequered(256)}}})};
  };
  const Map from = with_detail_at(512);
  const Map to = with_detail_at(0);
  Map map = from;
  EXPECT_LE(run_transition(map, from, to), from.world.cmap_bytes());
  EXPECT_EQ(map, to);
}

}  // namespace
}  // namespace qek
