#include "frontends/client/viewer/viewer.hpp"

#include <gtest/gtest.h>

#include "replay/edit_log.hpp"
#include "tests/support/results.hpp"
#include "tests/support/take.hpp"

namespace qek::client {
namespace {

constexpr uint32_t kFilmTicks = 900;
constexpr uint32_t kTeleportTick = 100;
constexpr uint32_t kEditTick = 200;
constexpr uint32_t kDeathTick = 500;
constexpr Vec3 kTeleportGoal{900, 16, 900};

// Two players wander. If `bad_tick` is given, the recording build goes wrong there.
Bytes film(uint32_t bad_tick = 0) {
  State start;
  start.map.spawns = {{{200, 16, 200}}, {{600, 16, 200}}};
  start.map.rules.splash_damage = 0;
  test::Take take(start);
  take.meddle = [&](State& state) {
    if (state.tick == bad_tick) ++state.players[0].frags;
  };
  take.play({Join{1, "ada"}, Join{4, "bo"}, Spawn{1}, Spawn{4}});
  while (take.state.tick < kFilmTicks) {
    std::vector<Input> inputs;
    test::add_wandering(take.state, inputs);
    const uint32_t tick = take.state.tick + 1;
    if (tick == kTeleportTick) inputs.emplace_back(Teleport{1, kTeleportGoal});
    if (tick == kEditTick) {
      inputs.emplace_back(ChangeMap{1, RegionEdit{EditOp::build, {IVec3(16), IVec3(32)}}});
    }
    if (tick == kDeathTick) inputs.emplace_back(SetHealth{4, 0});
    take.play(inputs);
  }
  return take.file();
}

// A row of cubes, built one at a time.
Bytes log_of_edits(int count) {
  Bytes log;
  Map map;
  replay::append_log_start(log, {.map_name = "row"});
  for (int i = 0; i < count; ++i) {
    const RegionEdit edit{EditOp::build, {{16 * i, 16, 0}, {16 * i + 8, 24, 8}}};
    apply_change(map, edit);
    replay::append_logged_edit(log,
                               {.author = "ada", .change = edit, .world_hash = map.world.hash()});
  }
  return log;
}

struct Watching {
  explicit Watching(Bytes file = film())
      : viewer(test::value_of(replay::Playback::open(std::move(file)))) {}

  Viewer::Elapsed frame(float seconds = 0, uint16_t buttons = 0) {
    return viewer.advance(seconds, buttons, scene);
  }
  void run(int frames, float frame_seconds) {
    for (int i = 0; i < frames; ++i) frame(frame_seconds);
  }
  uint32_t tick() const { return viewer.state().tick; }

  Viewer viewer;
  Scene scene;
};

TEST(Viewer, PlaysAtEachSpeedWhateverTheFrameRate) {
  Watching watching;
  for (const float speed : Viewer::kSpeeds) {
    for (const int frame_rate : {30, 240}) {
      watching.viewer.seek(0);
      watching.viewer.set_speed(speed);
      watching.viewer.set_playing(true);
      watching.run(frame_rate / 2, 1.0F / static_cast<float>(frame_rate));
      EXPECT_NEAR(watching.tick(), speed * kTicksPerSecond / 2, 1.01) << speed;
    }
  }
}

TEST(Viewer, KeepsItsSpeedWithinRange) {
  Watching watching;
  watching.viewer.set_speed(1000);
  watching.viewer.set_speed(NAN);
  EXPECT_EQ(watching.viewer.speed(), 16);
  watching.viewer.set_speed(1e-6F);
  EXPECT_EQ(watching.viewer.speed(), 0.1F);
}

TEST(Viewer, StopsAtTheEndAndStartsOverFromThere) {
  Watching watching;
  watching.viewer.seek(kFilmTicks - 3);
  watching.viewer.set_playing(true);
  watching.frame(0.2F);
  EXPECT_EQ(watching.tick(), kFilmTicks);
  EXPECT_FALSE(watching.viewer.is_playing());
  watching.viewer.set_playing(true);
  EXPECT_EQ(watching.tick(), 0U);
}

TEST(Viewer, StepsOneTickEachWayAcrossAKeyframe) {
  Watching watching;
  watching.viewer.seek(replay::kTicksPerKeyframe - 1);
  const State before = watching.viewer.state();
  watching.viewer.set_playing(true);
  for (int i = 0; i < 2; ++i) watching.viewer.step_forward();
  EXPECT_EQ(watching.tick(), before.tick + 2);
  EXPECT_FALSE(watching.viewer.is_playing());
  for (int i = 0; i < 2; ++i) watching.viewer.step_back();
  EXPECT_TRUE(watching.viewer.state() == before);
}

TEST(Viewer, StaysInsideTheRecording) {
  Watching watching;
  watching.viewer.step_back();
  EXPECT_EQ(watching.tick(), 0U);
  watching.viewer.seek(int64_t{1} << 40);
  watching.viewer.step_forward();
  EXPECT_EQ(watching.tick(), kFilmTicks);
}

TEST(Viewer, SlowMotionShowsWhatLiesBetweenTicks) {
  Watching watching;
  watching.viewer.seek(50);
  const Vec3 from = watching.viewer.state().players[0].body.position;
  watching.viewer.set_speed(0.25F);
  watching.viewer.set_playing(true);
  watching.frame(kTickSeconds);
  const Vec3 to = watching.viewer.state().players[0].body.position;
  ASSERT_GT(glm::distance(from, to), 1);
  EXPECT_LT(glm::distance(watching.scene.players[0].position, glm::mix(from, to, 0.25F)), 0.01F);

  watching.viewer.set_playing(false);
  watching.frame(kTickSeconds);
  EXPECT_EQ(watching.scene.players[0].position, to);
}

TEST(Viewer, ATeleportIsNotShownAsMotion) {
  Watching watching;
  watching.viewer.seek(kTeleportTick - 1);
  watching.viewer.set_playing(true);
  watching.frame(kTickSeconds / 2);
  EXPECT_EQ(watching.scene.players[0].position, kTeleportGoal);
}

TEST(Viewer, EventsComeOnceWhenPlayedAndNeverFromASeek) {
  Watching watching;
  const auto deaths = [&] {
    return std::count_if(
        watching.scene.events.begin(), watching.scene.events.end(),
        [](const SceneEvent& happened) { return std::holds_alternative<Killed>(happened.event); });
  };
  watching.viewer.seek(kDeathTick);
  EXPECT_TRUE(watching.frame().is_cut);
  EXPECT_EQ(deaths(), 0);
  watching.viewer.step_back();
  watching.frame();
  watching.viewer.step_forward();
  EXPECT_FALSE(watching.frame().is_cut);
  EXPECT_EQ(deaths(), 1);
  EXPECT_EQ(watching.scene.players.size(), 1U);
  watching.frame();
  EXPECT_EQ(deaths(), 0);
}

TEST(Viewer, JumpsToAnEditAndToJustBeforeAKill) {
  Watching watching;
  std::vector<uint32_t> stops;
  for (const bool forward : {true, true, true, false, false, false}) {
    watching.viewer.seek_mark(forward);
    stops.push_back(watching.tick());
  }
  const uint32_t before_kill = kDeathTick - 2 * kTicksPerSecond;
  EXPECT_EQ(stops, (std::vector{kEditTick, before_kill, kFilmTicks, before_kill, kEditTick, 0U}));
}

TEST(Viewer, PausesAtABadTickEvenAtTopSpeedAndCanGoOn) {
  Watching watching(film(333));
  watching.viewer.set_speed(16);
  watching.viewer.set_playing(true);
  watching.run(20, 0.1F);
  EXPECT_EQ(watching.tick(), 333U);
  EXPECT_FALSE(watching.viewer.playback().is_in_sync());

  watching.viewer.set_playing(true);
  watching.run(20, 0.1F);
  EXPECT_EQ(watching.tick(), kFilmTicks);
  EXPECT_TRUE(watching.viewer.playback().is_in_sync());
  EXPECT_EQ(watching.viewer.playback().first_bad_tick(), 333U);
}

TEST(Viewer, LooksThroughEachPlayersEyesInTurn) {
  Watching watching;
  watching.viewer.seek(60);
  for (const PlayerId id : {1, 4, 1}) {
    watching.viewer.camera().follow_next(watching.viewer.state());
    watching.frame();
    const Player& player = *watching.viewer.state().find_player(id);
    EXPECT_EQ(watching.scene.eyes_of, id);
    EXPECT_EQ(watching.scene.camera.eye, player.eye());
    EXPECT_EQ(watching.scene.camera.aim, player.aim);
  }
}

TEST(Viewer, KeepsFollowingAPlayerWhoHasNotJoinedYet) {
  Watching watching;
  watching.viewer.camera().follow(4);
  watching.frame();
  EXPECT_EQ(watching.scene.eyes_of, kNobody);
  watching.viewer.step_forward();
  watching.frame();
  EXPECT_EQ(watching.scene.eyes_of, 4);
}

TEST(Viewer, FlyingFreesTheCameraEvenWhilePaused) {
  Watching watching;
  watching.viewer.seek(60);
  watching.viewer.camera().follow(1);
  watching.frame();
  const Vec3 eye = watching.scene.camera.eye;
  watching.frame(0.1F, button::kJump);
  EXPECT_EQ(watching.viewer.camera().mode(), ViewerCamera::Mode::free);
  EXPECT_EQ(watching.scene.eyes_of, kNobody);
  EXPECT_NEAR(watching.scene.camera.eye.y - eye.y, 32, 0.01);
  EXPECT_EQ(watching.tick(), 60U);
}

TEST(Viewer, ACameraFromALinkIsKeptWithinReach) {
  Watching watching;
  watching.viewer.camera().place({1e30F, 100, 100}, {});
  watching.viewer.camera().place({NAN, 0, 0}, {});
  watching.frame();
  EXPECT_EQ(watching.scene.camera.eye, Vec3(3 * kWorldSize, 100, 100));
}

TEST(Viewer, AnEditLogPlaysAsATimeLapseThatMarksEachEdit) {
  Watching watching(log_of_edits(40));
  watching.viewer.set_playing(true);
  watching.frame();
  const Vec3 eye = watching.scene.camera.eye;
  watching.run(9, 0.1F);
  ASSERT_EQ(watching.tick(), 4U);
  ASSERT_EQ(watching.scene.overlay.marks.size(), 1U);
  EXPECT_EQ(watching.scene.overlay.marks[0].min, Vec3(48, 16, 0));
  EXPECT_EQ(watching.scene.overlay.marks[0].max, Vec3(56, 24, 8));
  EXPECT_FLOAT_EQ(watching.scene.camera.eye.y, eye.y)
      << "the camera must not follow the map's growth";
}

}  // namespace
}  // namespace qek::client
