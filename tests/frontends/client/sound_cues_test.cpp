#include "frontends/client/scene/sound_cues.hpp"

#include <gtest/gtest.h>

namespace qek::client {
namespace {

// Player 1 stands on the floor plane and looks along -x.
struct Hearing {
  Scene scene{.camera = {{500, 64, 500}, {kQuarterTurn, 0}}, .eyes_of = 1};
  SoundCues cues;

  std::vector<SoundCue> frame(std::vector<SceneEvent> events = {}) {
    scene.events = std::move(events);
    const std::span<const SoundCue> heard = cues.collect(scene, kTickSeconds);
    return {heard.begin(), heard.end()};
  }

  std::vector<Sound> sounds_of(const Event& event) {
    std::vector<Sound> sounds;
    for (const SoundCue& cue : frame({{event}})) sounds.push_back(cue.sound);
    return sounds;
  }

  size_t count_in_a_second() {
    size_t count = 0;
    for (int tick = 0; tick < kTicksPerSecond; ++tick) count += frame().size();
    return count;
  }
};

TEST(SoundCues, ASoundIsPlacedAroundTheListenersHead) {
  const auto heard = Hearing().frame({{Exploded{.owner = 2}, {530, 84, 400}}});
  ASSERT_EQ(heard.size(), 1U);
  EXPECT_EQ(heard[0].sound, Sound::blast);
  EXPECT_EQ(heard[0].offset, Vec3(100, 20, 30));
}

TEST(SoundCues, OnesOwnShotHasNoDirection) {
  EXPECT_EQ(Hearing().frame({{Fired{.owner = 1}, {484, 64, 500}}}).at(0).offset, Vec3(0));
}

TEST(SoundCues, HitsAndFragsAreHeardOnlyByThoseTheyConcern) {
  Hearing hearing;
  EXPECT_EQ(hearing.sounds_of(Damaged{.victim = 1, .attacker = 2}), std::vector{Sound::hurt});
  EXPECT_EQ(hearing.sounds_of(Damaged{.victim = 2, .attacker = 1}), std::vector{Sound::hit});
  EXPECT_TRUE(hearing.sounds_of(Damaged{.victim = 2, .attacker = 3}).empty());
  EXPECT_EQ(hearing.sounds_of(Killed{1, 2}), (std::vector{Sound::death, Sound::frag}));
  EXPECT_EQ(hearing.sounds_of(Killed{1, 1}), std::vector{Sound::death});
}

TEST(SoundCues, RunningMakesStepsButSneakingAndFlyingDoNot) {
  const auto steps = [](float height, bool crouched) {
    Hearing hearing;
    hearing.scene.players = {
        {.id = 2, .position = {400, height, 400}, .velocity = {280, 0, 0}, .crouched = crouched}};
    return hearing.count_in_a_second();
  };
  EXPECT_EQ(steps(kFloorHeight, false), 3U);
  EXPECT_EQ(steps(kFloorHeight, true), 0U);
  EXPECT_EQ(steps(kFloorHeight + 30, false), 0U);
}

TEST(SoundCues, SomeoneElsesRocketIsHeardToPassOnce) {
  Hearing hearing;
  hearing.scene.rockets = {{1, 7, {500, 64, 450}}, {2, 7, {500, 64, 450}}, {3, 7, {500, 64, 100}}};
  EXPECT_EQ(hearing.count_in_a_second(), 1U);
}

TEST(SoundCues, OneFrameStartsABoundedNumber) {
  EXPECT_EQ(Hearing().frame(std::vector<SceneEvent>(500, {Exploded{}})).size(),
            SoundCues::kMaxCues);
}

}  // namespace
}  // namespace qek::client
