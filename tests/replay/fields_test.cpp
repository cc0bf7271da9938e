#include <cmath>
#include <set>

#include "replay/difference.hpp"
#include "replay/packed.hpp"
#include "sim/hash.hpp"
#include "tests/support/brawl.hpp"

namespace qek::replay {
namespace {

using namespace test;

// Makes the least change to each listed field in turn, calls `check` with its path, and undoes it.
template <class T>
void change_each_field(T& value, const std::string& path, const auto& check) {
  const T original = value;
  if constexpr (HasFields<T>) {
    for_each_field<T>(kSimVersion, [&](const char* name, auto member) {
      change_each_field(value.*member, path + '.' + name, check);
    });
    return;
  } else if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, IVec3>) {
    for (int axis = 0; axis < 3; ++axis) {
      change_each_field(value[axis], path + '.' + "xyz"[axis], check);
    }
    return;
  } else if constexpr (std::is_same_v<T, float>) {
    value = std::nextafter(value, INFINITY);
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    value = static_cast<T>(static_cast<uint64_t>(value) ^ 1);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value += '!';
  } else if constexpr (std::is_same_v<T, Node>) {
    value = edited(value, RegionEdit{EditOp::build, {{500, 600, 700}, {502, 602, 702}}});
  } else if constexpr (std::is_same_v<T, Zones>) {
    std::vector<Zone> list = original.list();
    change_each_field(list, path, std::function([&](const std::string& changed) {
                        value = Zones(list);
                        check(changed);
                      }));
    value = original;
    return;
  } else {
    ASSERT_FALSE(value.empty()) << path << " needs an item in this test's state";
    return change_each_field(value[0], path + "[0]", check);
  }
  check(path);
  value = original;
}

// Where change_each_field's path is in a diff.
std::pair<std::string, std::string> entity_and_field(const std::string& path) {
  for (const auto& [prefix, entity] : {std::pair{".players[0].rockets[0].", "player 4 rocket 8"},
                                       {".players[0].", "player 4"},
                                       {".map.", "map"}}) {
    if (path.starts_with(prefix)) return {entity, path.substr(std::strlen(prefix))};
  }
  return {"match", path.substr(1)};
}

State state_with_one_of_everything() {
  return {.map = {.spawns = {{}}, .zones = Zones({Zone{}})},
          .players = {{.id = 4, .rockets = {{.command = 8}}, .run = {.splits = {5}}}}};
}

struct AnyMember {
  template <class T>
  operator T() const;
};

template <class T, class... Members>
constexpr size_t count_members() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
    return count_members<T, Members..., AnyMember>();
  }
  return sizeof...(Members);
}

template <class T>
void expect_all_members_listed(const T& value) {
  if constexpr (HasFields<T>) {
    std::set<const void*> listed;
    for_each_field<T>(kSimVersion, [&](const char* name, auto member) {
      EXPECT_TRUE(listed.insert(&(value.*member)).second) << name << " is listed twice";
      expect_all_members_listed(value.*member);
    });
    if constexpr (std::is_same_v<T, Rules>) {
      EXPECT_EQ(listed.size() * sizeof(float), sizeof(Rules));
    } else {
      EXPECT_EQ(listed.size(), count_members<T>()) << testing::internal::GetTypeName<T>();
    }
  } else if constexpr (requires { *value.begin(); }) {
    if (!value.empty()) expect_all_members_listed(*value.begin());
  }
}

TEST(StateFields, EveryMemberIsListedOnce) {
  expect_all_members_listed(state_with_one_of_everything());
}

TEST(StateFields, ChangingAnyOneChangesTheHashAndDiffNamesIt) {
  const State original = state_with_one_of_everything();
  State state = original;
  size_t changed = 0;
  change_each_field(state, "", [&](const std::string& path) {
    SCOPED_TRACE(path);
    ++changed;
    EXPECT_NE(hash_state(state), hash_state(original));
    const auto [entity, field] = entity_and_field(path);
    const Differences found = differences(as_value("", original), as_value("", state));
    ASSERT_FALSE(found.empty());
    EXPECT_THAT(found[0], NamesField(entity, field));
    // A new key makes it another entity, so that each side has one that the other lacks.
    EXPECT_EQ(found.size(), field == "id" ? 4 : field == "command" ? 2 : 1);
  });
  EXPECT_EQ(changed, inspect(original).size());
}

TEST(StateFields, AKeyframeCarriesEachOfThem) {
  State state = state_with_one_of_everything();
  change_each_field(state, "", [&](const std::string& path) {
    State read{.map = {.world = state.map.world}};
    ASSERT_TRUE(unpack_all(packed(state, kSimVersion), read, kSimVersion));
    EXPECT_TRUE(read == state) << path;
  });
}

TEST(StateFields, ADiffGivesValuesWithTheirBitsAndTheWorldsBox) {
  const State before = state_with_one_of_everything();
  State after = before;
  after.players[0].body.velocity.x = -0.0F;
  after.map.world = edited({}, RegionEdit{EditOp::build, {{8, 16, 24}, {16, 32, 26}}});
  const Differences found = differences(before, after);
  ASSERT_THAT(found, testing::ElementsAre(NamesField("map", "world"),
                                          NamesField("player 4", "body.velocity.x")));
  EXPECT_EQ(found[0].box, (Box{{8, 16, 24}, {16, 32, 26}}));
  EXPECT_EQ(found[1].left.value + found[1].left.bits, "0.00x00000000");
  EXPECT_EQ(found[1].right.value + found[1].right.bits, "-0.00x80000000");
}

struct GrownStruct {
  uint8_t old_field = 1;
  uint8_t new_field = 2;

  static void list_fields(auto&& field) {
    field("old_field", &GrownStruct::old_field);
    field("new_field", &GrownStruct::new_field, 2);
  }
};

TEST(StateFields, ALaterFieldIsAbsentFromAnEarlierVersion) {
  EXPECT_EQ(packed(GrownStruct{}, 1), Bytes{1});
  EXPECT_EQ(packed(GrownStruct{}, 2), (Bytes{1, 2}));
  EXPECT_EQ(to_json(as_value("", GrownStruct{}, 1)), R"({"old_field":1})");
}

TEST(StateFields, AnyTextMakesValidJson) {
  EXPECT_EQ(to_json(as_value("", "\"\\\n\x1bé")), R"("\"\\\u000a\u001bé")");
  EXPECT_EQ(to_json(as_value("", "\xff")), R"("\u00ff")");
}

}  // namespace
}  // namespace qek::replay
