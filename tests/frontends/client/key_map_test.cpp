#include "frontends/client/input/key_map.hpp"

#include <gtest/gtest.h>

namespace qek::client {
namespace {

TEST(KeyMap, TheTableIsInTheOrderOfAction) {
  for (size_t index = 0; index < kActions.size(); ++index) {
    EXPECT_EQ(index_of(kActions[index].action), index);
    EXPECT_EQ(find_action(kActions[index].name), kActions[index].action);
  }
}

TEST(KeyMap, TheStandardKeysDoNotClash) {
  KeyMap keys = KeyMap::empty();
  for (const ActionInfo& info : kActions) keys.add_all(info.action, info.standard_keys);
  EXPECT_EQ(keys, KeyMap());
}

TEST(KeyMap, AKeyMeansOneThingPlayingAndAnotherEditing) {
  const KeyMap keys;
  EXPECT_EQ(keys.action("KeyW", false), Action::forward);
  EXPECT_EQ(keys.action("KeyW", true), Action::forward);
  EXPECT_EQ(keys.action("Mouse0", false), Action::fire);
  EXPECT_EQ(keys.action("Mouse0", true), Action::build);
  EXPECT_EQ(keys.action("KeyX", false), std::nullopt);
  EXPECT_EQ(keys.action("KeyX", true), Action::fly_up);
}

TEST(KeyMap, AButtonOnTheScreenGoesByItsActionsName) {
  const KeyMap keys = KeyMap::empty();
  EXPECT_EQ(keys.action("rocket_jump", false), Action::rocket_jump);
  EXPECT_EQ(keys.action("rocket_jump", true), std::nullopt);
}

TEST(KeyMap, AnActionGainsAndLosesKeys) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::undo, "", "Mouse3"));
  ASSERT_TRUE(keys.rebind(Action::undo, "PadB", ""));
  EXPECT_EQ(keys.keys(Action::undo), "KeyU Mouse3");
  EXPECT_EQ(keys.action("KeyU", true), Action::undo);
  EXPECT_EQ(keys.action("Mouse3", true), Action::undo);
  EXPECT_EQ(keys.action("PadB", true), std::nullopt);
  EXPECT_FALSE(keys.rebind(Action::undo, "KeyI", "Mouse4"));  // that is redo's
}

TEST(KeyMap, TakingAKeyInUseExchangesTheTwo) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::jump, "Space", "KeyC"));
  EXPECT_EQ(keys.keys(Action::jump), "KeyC PadLB PadA");
  EXPECT_EQ(keys.keys(Action::crouch), "Space PadB");
}

TEST(KeyMap, AddingAKeyInUseTakesItAway) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::fire, "", "PadA"));
  EXPECT_EQ(keys.keys(Action::fire), "Mouse0 PadRT PadA");
  EXPECT_EQ(keys.keys(Action::jump), "Space PadLB");
}

TEST(KeyMap, PlayingAndEditingMayShareAKey) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::crouch, "KeyC", "ShiftLeft"));
  EXPECT_EQ(keys.action("ShiftLeft", false), Action::crouch);
  EXPECT_EQ(keys.action("ShiftLeft", true), Action::sprint);
}

TEST(KeyMap, AnExchangeThatWouldClashIsRefused) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::crouch, "KeyC", "ShiftLeft"));
  const KeyMap before = keys;
  // Forward would share Shift with sprint.
  EXPECT_FALSE(keys.rebind(Action::crouch, "ShiftLeft", "KeyW"));
  EXPECT_EQ(keys, before);
}

TEST(KeyMap, AnEditorsToolGivesWayToAControl) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::crouch, "KeyC", "KeyW"));
  EXPECT_EQ(keys.action("KeyC", true), Action::forward);
  EXPECT_EQ(keys.keys(Action::copy), "");
}

TEST(KeyMap, KeysThatTheBrowserOrTheMenuKeepsAreRefused) {
  KeyMap keys;
  for (const char* key :
       {"ControlLeft", "ControlRight", "MetaLeft", "Escape", "PadStart", "Key W"}) {
    EXPECT_FALSE(keys.rebind(Action::crouch, "KeyC", key)) << key;
    EXPECT_FALSE(keys.rebind(Action::undo, "KeyU", key)) << key;
  }
  EXPECT_FALSE(keys.add(Action::crouch, ""));
  EXPECT_EQ(keys, KeyMap());
}

TEST(KeyMap, EitherShiftSprintsUntilTheRightOneIsGivenAJob) {
  KeyMap keys;
  ASSERT_EQ(keys.action("ShiftRight", true), Action::sprint);
  ASSERT_TRUE(keys.rebind(Action::fly_up, "KeyX", "ShiftRight"));
  EXPECT_EQ(keys.action("ShiftRight", true), Action::fly_up);
}

}  // namespace
}  // namespace qek::client
