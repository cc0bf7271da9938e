#include "frontends/client/input/controls.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace qek::client {
namespace {

TEST(Controls, HeldKeysGiveButtonsUntilReleased) {
  Controls controls;
  controls.press("KeyW", Action::forward);
  controls.press("KeyC", Action::crouch);
  EXPECT_EQ(controls.take_buttons(false), button::kForward | button::kCrouch);
  EXPECT_EQ(controls.release("KeyC"), Action::crouch);
  EXPECT_EQ(controls.take_buttons(false), button::kForward);
  controls.release_all();
  EXPECT_EQ(controls.take_buttons(false), 0);
}

TEST(Controls, AnActionIsHeldUntilTheLastOfItsKeysIsReleased) {
  Controls controls;
  controls.press("Space", Action::jump);
  controls.press("PadA", Action::jump);
  controls.press("PadA", Action::jump);  // its release was missed
  EXPECT_EQ(controls.release("Space"), std::nullopt);
  EXPECT_TRUE(controls.holds(Action::jump));
  EXPECT_EQ(controls.release("PadA"), Action::jump);
  EXPECT_FALSE(controls.holds(Action::jump));
}

TEST(Controls, ATapBetweenFramesCountsOnce) {
  Controls controls;
  controls.press("Mouse0", Action::fire);
  controls.release("Mouse0");
  EXPECT_EQ(controls.take_buttons(false), button::kFire);
  EXPECT_EQ(controls.take_buttons(false), 0);
}

TEST(Controls, TheEditorIgnoresPlayingKeysThatAreStillHeld) {
  Controls controls;
  controls.press("KeyW", Action::forward);
  controls.press("Mouse0", Action::fire);
  controls.press("Space", Action::jump);
  EXPECT_EQ(controls.take_buttons(true), button::kEditing | button::kForward);
}

TEST(Controls, AStickHoldsKeysUntilEverythingIsReleased) {
  Controls controls;
  controls.move_stick = {0, -1};
  controls.press("KeyD", Action::right);
  EXPECT_EQ(controls.take_buttons(false), button::kForward | button::kRight);
  controls.release_all();
  EXPECT_EQ(controls.take_buttons(false), 0);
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
