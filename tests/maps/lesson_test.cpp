#include <gmock/gmock.h>

#include <cstdio>

#include "maps/shipped.hpp"
#include "server/bots/hands.hpp"
#include "sim/zones/medal.hpp"
#include "tests/support/stage.hpp"

namespace qek::test {
namespace {

constexpr int kTwoMinutes = 120 * kTicksPerSecond;

// Holds forward and looks down all the way, and presses jump and fire with no eye for the marks.
struct Beginner {
  int period = 0;      // ticks between tries, and up to half as many again
  int late_ticks = 0;  // from the jump to the shot
  int pitch = 0;
  int yaw = 0;  // degrees off the line of the lane
};

// The keys change only every fourth tick, as at 15 frames a second.
Stage play_lesson(const Map& lesson, const Beginner& who) {
  constexpr int kFrame = 4;
  const Aim aim{static_cast<uint16_t>(bots::degrees(who.yaw)),
                static_cast<int16_t>(bots::degrees(who.pitch))};
  Stage stage(lesson);
  Random random{static_cast<uint64_t>(who.period * who.pitch + who.late_ticks)};
  int next_try = who.period;
  for (int tick = 0; tick < kTwoMinutes && stage.player().run.phase != RunPhase::finished;
       tick += kFrame) {
    const auto is_held = [&](int from) { return tick >= from && tick < from + 2 * kFrame; };
    const int keys = (is_held(next_try) ? button::kJump : 0) |
                     (is_held(next_try + who.late_ticks) ? button::kFire : 0);
    stage.hold(button::kForward | keys, kFrame, aim);
    if (tick > next_try + 5 * kFrame) next_try += who.period + random.below(who.period / 2);
  }
  return stage;
}

TEST(Lesson, IsFinishedInTwoMinutesWithSloppyTimingAndAim) {
  const Map lesson = value_of(build_shipped_map("lesson"));
  EXPECT_EQ(time_for(Medal::bronze, lesson.rules), 120'000U);
  std::vector<uint32_t> times;
  for (const int period : {52, 70, 100}) {
    for (const int late_ticks : {0, 4, 8}) {
      for (const int pitch : {-90, -80, -70}) {
        for (const int yaw : {-3, 0, 2}) {
          Stage stage = play_lesson(lesson, {period, late_ticks, pitch, yaw});
          EXPECT_EQ(stage.player().run.phase, RunPhase::finished)
              << period << ' ' << late_ticks << ' ' << pitch << ' ' << yaw;
          times.push_back(stage.player().run.milliseconds);
        }
      }
    }
  }
  std::sort(times.begin(), times.end());
  std::printf("%zu beginners: median %u ms, slowest %u\n", times.size(), times[times.size() / 2],
              times.back());
}

// The height at which a runner lands, who presses the buttons on passing `from`.
float landing_after(const Map& lesson, Vec3 from, uint16_t buttons) {
  constexpr Aim kDown{0, -kQuarterTurn};
  Stage stage(lesson);
  stage.body() = {from, {0, 0, -lesson.rules.move_speed * lesson.rules.scale}, true};
  stage.hold(button::kForward | buttons, 1, kDown);
  stage.hold(button::kForward, 5, kDown);
  stage.hold_until(
      button::kForward, [&] { return stage.body().on_ground; }, 600, kDown);
  return stage.seen<Teleported>().empty() ? stage.body().position.y : kFloorHeight;
}

TEST(Lesson, AsksAtEachObstacleForWhatItsSignTeaches) {
  const Map lesson = value_of(build_shipped_map("lesson"));
  constexpr uint16_t kBoth = button::kJump | button::kFire;
  struct Obstacle {
    Vec3 take_off;
    float height;
    uint16_t too_little, enough;
  };
  for (const Obstacle& next : {Obstacle{{512, 48, 756}, 56, 0, button::kJump},
                               Obstacle{{512, 56, 616}, 80, button::kJump, button::kFire},
                               Obstacle{{512, 80, 464}, 116, button::kFire, kBoth},
                               Obstacle{{512, 116, 274}, 120, button::kJump, kBoth}}) {
    EXPECT_LT(landing_after(lesson, next.take_off, next.too_little), next.height);
    EXPECT_EQ(landing_after(lesson, next.take_off, next.enough), next.height);
  }
}

}  // namespace
}  // namespace qek::test
