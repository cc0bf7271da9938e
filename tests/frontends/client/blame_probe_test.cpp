#include "frontends/client/editor/blame_probe.hpp"

#include "mapper.hpp"

namespace qek::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class BlameInTheEditor : public Mapper {
 protected:
  static constexpr int kFramesPerSecond = 60;
  BlameProbe probe;

  void run_frame(std::vector<IVec3>& asked) {
    const auto question =
        probe.follow(*editor.pointer(), map.world.hash(), 1.0F / kFramesPerSecond);
    if (question) asked.push_back(question->point);
  }
  std::vector<IVec3> asked_in_a_second() {
    std::vector<IVec3> asked;
    for (int frame = 0; frame < kFramesPerSecond; ++frame) run_frame(asked);
    return asked;
  }
};

TEST_F(BlameInTheEditor, EachSideOfTheSurfaceIsAskedAboutOnceUntilTheWorldChanges) {
  const IVec3 behind{324, 62, 324};
  const IVec3 in_front{324, 64, 324};
  look_at({325, 64, 325});
  EXPECT_THAT(asked_in_a_second(), ElementsAre(behind, in_front));
  EXPECT_THAT(asked_in_a_second(), IsEmpty());
  EXPECT_EQ(probe.side_of({behind}), BlameSide::behind);
  EXPECT_EQ(probe.side_of({in_front}), BlameSide::in_front);

  map.world = with_built({{400, 64, 400}, {408, 72, 408}});
  EXPECT_THAT(asked_in_a_second(), ElementsAre(behind, in_front));
  EXPECT_TRUE(probe.forget());
  EXPECT_EQ(probe.side_of({behind}), std::nullopt);
}

TEST_F(BlameInTheEditor, AMovingCrosshairAsksFiveTimesASecondAndDropsLateAnswers) {
  std::vector<IVec3> asked;
  for (int frame = 0; frame < kFramesPerSecond; ++frame) {
    look_at({301 + 2 * frame, 64, 325});
    run_frame(asked);
  }
  ASSERT_EQ(asked.size(), 5U);
  EXPECT_EQ(probe.side_of({asked.front()}), std::nullopt);
  EXPECT_EQ(probe.side_of({asked.back()}), BlameSide::behind);
}

}  // namespace
}  // namespace qek::client
