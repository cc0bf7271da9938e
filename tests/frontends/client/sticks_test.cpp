#include "frontends/client/input/sticks.hpp"

#include <gtest/gtest.h>
#include <glm/trigonometric.hpp>

#include <array>
#include <cmath>

#include "sim/command.hpp"

namespace qek::client {
namespace {

// Clockwise from straight ahead.
Tilt tilt_at(float degrees, float length) {
  return Tilt(std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees))) * length;
}

float degrees_right_at(float length, const StickResponse& response = {}) {
  return glm::degrees(turn_rate({length, 0}, response).x);
}

TEST(Sticks, SnapToEightEqualSectors) {
  using namespace button;
  constexpr std::array<int, 8> kClockwise{kForward, kForward | kRight, kRight, kBack | kRight,
                                          kBack,    kBack | kLeft,     kLeft,  kForward | kLeft};
  for (int sector = 0; sector < 8; ++sector) {
    for (const int off : {-22, 0, 22}) {
      for (const float length : {0.35F, 1.0F, 1.4F}) {
        const Tilt tilt = tilt_at(static_cast<float>(sector * 45 + off), length);
        EXPECT_EQ(direction_buttons(tilt, {}), kClockwise[sector]) << sector << ' ' << off;
      }
    }
  }
}

TEST(Sticks, TheDeadZoneIsRound) {
  for (int step = 0; step < 24; ++step) {
    const auto degrees = static_cast<float>(step * 15);
    EXPECT_EQ(turn_rate(tilt_at(degrees, 0.17F), {}), glm::vec2(0));
    EXPECT_NE(turn_rate(tilt_at(degrees, 0.18F), {}), glm::vec2(0));
    EXPECT_EQ(direction_buttons(tilt_at(degrees, 0.25F), {}), 0);
  }
}

TEST(Sticks, TurningRisesFromNothingAtTheDeadZoneTo240DegreesASecond) {
  EXPECT_NEAR(degrees_right_at(0.18F), 0, 0.01);
  EXPECT_NEAR(degrees_right_at((1 + 0.175F) / 2), 60, 0.01);
  EXPECT_NEAR(degrees_right_at(1), 240, 0.01);
  EXPECT_NEAR(degrees_right_at(1.4F), 240, 0.01);
  EXPECT_NEAR(glm::degrees(turn_rate({0, 1}, {}).y), 160, 0.01);
}

TEST(Sticks, TheCurveFollowsItsExponent) {
  const auto at_half = [](float exponent) { return degrees_right_at(0.5F, {0, exponent, 80}); };
  EXPECT_NEAR(at_half(1), 40, 0.01);
  EXPECT_NEAR(at_half(2), 20, 0.01);
  EXPECT_NEAR(at_half(2.5F), 15, 0.01);
  EXPECT_NEAR(at_half(3), 10, 0.01);
}

TEST(Sticks, NonsenseDoesNothing) {
  EXPECT_EQ(direction_buttons({NAN, 1}, {}), 0);
  EXPECT_EQ(turn_rate({NAN, 1}, {}), glm::vec2(0));
  EXPECT_EQ(turn_rate({0, 0}, {.dead_zone = 0}), glm::vec2(0));
}

}  // namespace
}  // namespace qek::client
