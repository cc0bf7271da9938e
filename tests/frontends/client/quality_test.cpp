#include "frontends/client/quality.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "frontends/client/settings.hpp"

namespace qek::client {
namespace {

struct DrawingDevice {
  double full_frame_ms = 5;  // of drawing, at full resolution
  double least_frame_ms = 1000.0 / 60;
  QualityGovernor governor;
  int changes = 0;

  int percent() const { return governor.detail(Quality::automatic).resolution_percent; }
  double frame_ms() const {
    return std::max(least_frame_ms, full_frame_ms * percent() * percent() / 10'000);
  }
  void run(double seconds) {
    while (seconds > 0) {
      const int before = percent();
      seconds -= frame_ms() / 1000;
      governor.on_frame(frame_ms() / 1000);
      changes += percent() != before ? 1 : 0;
    }
  }
};

TEST(Quality, StaysFullOnAQuickDeviceWhateverItsPauses) {
  DrawingDevice device;
  for (const double pause : {0.3, 60.0, 0.9}) {
    device.governor.on_frame(pause);
    device.run(3);
  }
  EXPECT_EQ(device.changes, 0);
}

TEST(Quality, FallsWithinSecondsToTheMostThatHoldsTheFrameRateAndSeldomTriesMore) {
  DrawingDevice device{.full_frame_ms = 50};
  device.run(5);
  EXPECT_EQ(device.percent(), 55);
  EXPECT_LT(device.governor.detail(Quality::automatic).effects, 1);
  device.run(600);
  EXPECT_EQ(device.percent(), 55);
  EXPECT_LE(device.changes, 3 + 2 * 8);
}

TEST(Quality, RisesAgainWhenDrawingBecomesCheap) {
  DrawingDevice device{.full_frame_ms = 400};
  device.run(20);
  EXPECT_EQ(device.percent(), 36);
  device.full_frame_ms = 5;
  device.run(30);
  EXPECT_EQ(device.percent(), 100);
}

TEST(Quality, IsNotGivenUpToAScreenThatShowsOnlyThirtyFramesASecond) {
  DrawingDevice device{.least_frame_ms = 1000.0 / 30};
  device.run(600);
  EXPECT_EQ(device.percent(), 100);
  EXPECT_EQ(device.changes, 4);

  device.least_frame_ms = 1000.0 / 60;
  device.run(2);
  device.full_frame_ms = 30;
  device.run(4);
  EXPECT_EQ(device.percent(), 67);
}

TEST(Quality, ThatIsChosenHoldsAndIsRemembered) {
  DrawingDevice device{.full_frame_ms = 400};
  device.run(20);
  EXPECT_EQ(device.governor.detail(Quality::high), Detail());
  EXPECT_EQ(device.governor.detail(Quality::low).resolution_percent, 45);
  EXPECT_EQ(detail_of(Quality::medium), (Detail{67, 0.7F}));
  EXPECT_EQ(detail_of(Quality::automatic), Detail());

  Settings settings;
  EXPECT_EQ(settings.quality, Quality::automatic);
  EXPECT_TRUE(apply_setting(settings, "quality medium"));
  EXPECT_FALSE(apply_setting(settings, "quality best"));
  EXPECT_EQ(decode_settings(encode_settings(settings)).quality, Quality::medium);
}

}  // namespace
}  // namespace qek::client
