#include "frontends/client/input/controls.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace qek::client {
namespace {

TEST(KeyMap, TheTableIsInTheOrderOfAction) {
  for (size_t index = 0; index < kActions.size(); ++index) {
    EXPECT_EQ(static_cast<size_t>(kActions[index].action), index);
    EXPECT_EQ(find_action(kActions[index].name), kActions[index].action);
  }
}

TEST(KeyMap, AKeyMeansOneThingPlayingAndAnotherEditing) {
  const KeyMap keys;
  EXPECT_EQ(keys.action("KeyW", false), Action::forward);
  EXPECT_EQ(keys.action("KeyW", true), Action::forward);
  EXPECT_EQ(keys.action("Mouse0", false), Action::fire);
  EXPECT_EQ(keys.action("Mouse0", true), std::nullopt);
  EXPECT_EQ(keys.action("KeyX", false), std::nullopt);
  EXPECT_EQ(keys.action("KeyX", true), Action::fly_up);
}

TEST(KeyMap, TakingAKeyInUseExchangesTheTwo) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::jump, "KeyC"));
  EXPECT_EQ(keys.key(Action::jump), "KeyC");
  EXPECT_EQ(keys.key(Action::crouch), "Space");
}

TEST(KeyMap, PlayingAndEditingMayShareAKey) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::crouch, "ShiftLeft"));
  EXPECT_EQ(keys.action("ShiftLeft", false), Action::crouch);
  EXPECT_EQ(keys.action("ShiftLeft", true), Action::sprint);
}

TEST(KeyMap, AnExchangeThatWouldClashIsRefused) {
  KeyMap keys;
  ASSERT_TRUE(keys.rebind(Action::crouch, "ShiftLeft"));
  const KeyMap before = keys;
  EXPECT_FALSE(keys.rebind(Action::crouch, "KeyW"));  // forward would share Shift with sprint
  EXPECT_EQ(keys, before);
}

TEST(KeyMap, KeysThatTheBrowserKeepsAreRefused) {
  KeyMap keys;
  for (const char* key : {"ControlLeft", "ControlRight", "MetaLeft", "Escape", "", "Key W"}) {
    EXPECT_FALSE(keys.rebind(Action::crouch, key)) << key;
  }
  EXPECT_EQ(keys, KeyMap());
}

TEST(Controls, EitherShiftSprintsUntilTheRightOneIsGivenAJob) {
  KeyMap keys;
  ASSERT_EQ(keys.action("ShiftRight", true), Action::sprint);
  Controls controls;
  controls.press(Action::sprint);
  controls.release(keys, "ShiftRight");
  EXPECT_FALSE(controls.holds(Action::sprint));

  ASSERT_TRUE(keys.rebind(Action::fly_up, "ShiftRight"));
  EXPECT_EQ(keys.action("ShiftRight", true), Action::fly_up);
}

TEST(Controls, HeldKeysGiveButtonsUntilReleased) {
  Controls controls;
  controls.press(Action::forward);
  controls.press(Action::crouch);
  EXPECT_EQ(controls.take_buttons(false), button::kForward | button::kCrouch);
  controls.release(KeyMap(), "KeyC");
  EXPECT_EQ(controls.take_buttons(false), button::kForward);
  controls.release_all();
  EXPECT_EQ(controls.take_buttons(false), 0);
}

TEST(Controls, ATapBetweenFramesCountsOnce) {
  Controls controls;
  controls.press(Action::fire);
  controls.release(KeyMap(), "Mouse0");
  EXPECT_EQ(controls.take_buttons(false), button::kFire);
  EXPECT_EQ(controls.take_buttons(false), 0);
}

TEST(Controls, TheEditorIgnoresPlayingKeysThatAreStillHeld) {
  Controls controls;
  controls.press(Action::forward);
  controls.press(Action::fire);
  controls.press(Action::jump);
  EXPECT_EQ(controls.take_buttons(true), button::kEditing | button::kForward);
}

TEST(Controls, TheMouseTurnsRightAndStopsAtStraightDown) {
  Controls controls;
  controls.turn(kPi / 2, 0);
  EXPECT_EQ(view_dir(controls.aim()), Vec3(1, 0, 0));
  controls.turn(0, 100);
  EXPECT_EQ(controls.aim().pitch, -kQuarterTurn);
  controls.turn(0, -kPi / 2);
  EXPECT_EQ(controls.aim().pitch, 0);
}

TEST(Controls, MovementFinerThanAnAimAddsUp) {
  Controls controls;
  for (int step = 0; step < 1000; ++step) controls.turn(-to_radians(1) / 10, 0);
  EXPECT_EQ(controls.aim().yaw, 100);
}

TEST(Controls, NonFiniteMovementIsIgnored) {
  Controls controls;
  controls.face({1234, -567});
  controls.turn(std::numeric_limits<double>::infinity(), 0);
  controls.turn(0, std::numeric_limits<double>::quiet_NaN());
  EXPECT_EQ(controls.aim(), (Aim{1234, -567}));
}

}  // namespace
}  // namespace qek::client
