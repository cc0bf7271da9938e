#include "sim/aim.hpp"

#include <cmath>

#include "tests/support/property.hpp"

namespace qek::test {
namespace {

TEST(Aim, SineAndCosineMatchTheLibraryAtEveryAngle) {
  double worst = 0;
  for (int angle = -kFullTurn / 2; angle < kFullTurn; ++angle) {
    const double radians = angle * 2 * M_PI / kFullTurn;
    worst = std::max({worst, std::abs(sine(angle) - std::sin(radians)),
                      std::abs(cosine(angle) - std::cos(radians))});
  }
  EXPECT_LT(worst, 2e-7);
}

TEST(Aim, LooksExactlyAlongTheAxes) {
  EXPECT_EQ(view_dir({0, 0}), Vec3(0, 0, -1));
  EXPECT_EQ(view_dir({kQuarterTurn, 0}), Vec3(-1, 0, 0));
  EXPECT_EQ(view_dir({1234, -kQuarterTurn}), Vec3(0, -1, 0));
  EXPECT_EQ(right_dir(0), Vec3(1, 0, 0));
  EXPECT_EQ(right_dir(kQuarterTurn), Vec3(0, 0, -1));
}

TEST(Aim, WrapsAnyFiniteYawAndStopsPitchAtThePoles) {
  EXPECT_EQ(aim_from_radians(-M_PI / 2 + 200 * M_PI, 9), (Aim{3 * kQuarterTurn, kQuarterTurn}));
  EXPECT_EQ(aim_from_radians(3e38, -3e38).pitch, -kQuarterTurn);
}

TEST(Aim, IsRecoveredFromItsDirection) {
  check_property(500, [] {
    const Aim aim{static_cast<uint16_t>(any_int(0, 65535)),
                  static_cast<int16_t>(any_int(-16000, 16000))};
    RC_ASSERT(aim_along(view_dir(aim) * 300.0F) == aim);
  });
}

}  // namespace
}  // namespace qek::test
