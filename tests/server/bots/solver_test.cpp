#include "server/bots/solver/solver.hpp"

#include <gmock/gmock.h>

#include <cstdio>

#include "match.hpp"
#include "replay/runs/lone_run.hpp"
#include "server/bots/solver/medal_times.hpp"
#include "tests/support/results.hpp"
#include "tests/support/shipped_names.hpp"

namespace qek::solver {
namespace {

using bots::scripted_map;
using bots::shipped_map;
using bots::test_seed;
using testing::ElementsAre;

constexpr int64_t kSlice = 10'000;
// Only a failing test uses it all. It is about a tenth of what two cores do in a minute.
constexpr int64_t kAmpleTicks = 30'000'000;

constexpr std::string_view kStartLines = "spawn 512 16 960 0\nstart 480 16 928 544 80 992\n";

Map course_of(std::string_view script) { return scripted_map(concat(kStartLines, script)); }

Map level_course() { return course_of("finish 480 16 600 544 80 664"); }

bool work_until(Solver& solver, auto&& is_done) {
  while (!is_done() && solver.ticks_worked() < kAmpleTicks) solver.work(kSlice);
  return is_done();
}

// The first run that the solver finds, which its commands alone must repeat.
Solution first_run(const Map& map) {
  Solver solver(map, test_seed());
  if (!work_until(solver, [&] { return solver.best().has_value(); })) {
    ADD_FAILURE() << "stuck in stage " << solver.furthest_stage();
  }
  Solution found = solver.best().value_or(Solution{});
  std::printf("%u ms, after %lld ticks\n", found.time.milliseconds,
              static_cast<long long>(solver.ticks_worked()));
  Collider collider;
  EXPECT_EQ(replay::time_run(map, found.run, collider), found.time);
  return found;
}

uint32_t best_time(const Solver& solver) {
  return solver.best().value_or(Solution{.time = {UINT32_MAX}}).time.milliseconds;
}

// Sanitizers slow a search tenfold, and the short searches cover the same code.
class SolverAtLength : public testing::Test {
#ifdef __has_feature
#if __has_feature(address_sanitizer)
  void SetUp() override { GTEST_SKIP(); }
#endif
#endif
};

class SolverOnCourse : public SolverAtLength, public testing::WithParamInterface<std::string> {};

TEST_P(SolverOnCourse, FindsARun) { first_run(shipped_map(GetParam())); }

INSTANTIATE_TEST_SUITE_P(Shipped, SolverOnCourse, testing::ValuesIn(test::shipped_courses()),
                         [](const auto& named) { return named.param; });

// A bot takes no notice of checkpoints, so its time is taken when it reaches the summit.
TEST_F(SolverAtLength, BeatsABotUpAscent) {
  const Map ascent = shipped_map("ascent");
  bots::Match match(ascent);
  const PlayerId bot = match.add_bot(bots::Skill::hard);
  ASSERT_TRUE(match.run_until(120, [&] { return match.player(bot).body.position.y >= 832; }));
  const uint32_t bots_time = match.player(bot).run.clock(match.player(bot).now());

  Solver solver(ascent, test_seed());
  EXPECT_TRUE(work_until(solver, [&] { return best_time(solver) < bots_time; }));
}

TEST_F(SolverAtLength, ClimbsAWallWithAChainOfRockets) {
  first_run(course_of(R"(rule fire_interval 0.4
                         build 384 16 512  640 880 768
                         finish 384 880 512  640 960 768)"));
}

TEST(Solver, CrossesAGapTooWideForOneRocketByTheWallBesideIt) {
  first_run(scripted_map(R"(rule scale 0.5
                            reset 0 16 0  1024 20 1024
                            build 0 16 0  64 600 1024
                            build 64 16 880  160 200 1024
                            build 64 16 0  160 200 448
                            spawn 100 200 1000 0
                            start 64 200 980  160 260 1024
                            finish 64 200 0  160 260 400)"));
}

TEST(Solver, GoesAwayFromTheFinishToATeleportThatLeadsThere) {
  first_run(course_of(R"(build 0 16 864  1024 1024 896
                         teleport 0 200 960  64 264 1024  100 16 100
                         finish 480 16 768  544 80 832)"));
}

TEST(Solver, UsesASpawnThatIsNotWalledIn) {
  const Solution found = first_run(scripted_map(R"(build 0 16 0  192 192 192
                                                   carve 32 16 32  160 160 160
                                                   spawn 96 16 96 0
                                                   spawn 900 16 96 0
                                                   start 800 16 300  900 80 400
                                                   finish 0 16 200  64 80 264)"));
  EXPECT_EQ(found.run.spawn.position, Vec3(900, 16, 96));
}

TEST(Solver, NamesTheStageThatItCannotPass) {
  Solver solver(course_of(R"(checkpoint 480 16 700  544 80 764
                             build 0 16 0  192 192 192
                             carve 32 16 32  160 160 160
                             checkpoint 64 16 64  128 80 128
                             finish 480 16 400  544 80 464)"),
                test_seed());
  EXPECT_EQ(solver.furthest_stage(), 0);
  solver.work(20 * kSlice);
  EXPECT_FALSE(solver.best());
  EXPECT_FALSE(solver.has_settled());
  EXPECT_EQ(solver.stages(), 3);
  EXPECT_EQ(solver.furthest_stage(), 2);
}

TEST(Solver, FindsTheSameRunHoweverItsWorkIsSliced) {
  Solver sliced(level_course(), test_seed());
  for (int count = 0; count < 100; ++count) sliced.work(1000);
  Solver whole(level_course(), test_seed());
  whole.work(sliced.ticks_worked());
  ASSERT_TRUE(sliced.best() && whole.best());
  EXPECT_EQ(whole.best().value_or(Solution{}).run, sliced.best().value_or(Solution{}).run);
}

TEST_F(SolverAtLength, StopsSoonAfterTheWorkThatItWasGiven) {
  Solver solver(shipped_map("ascent"), test_seed());
  for (int count = 0; count < 50; ++count) {
    const int64_t before = solver.ticks_worked();
    solver.work(kSlice);
    ASSERT_LT(solver.ticks_worked() - before, 2 * kSlice);
  }
}

TEST(Solver, TakesUpAnothersRunOnlyIfItIsFaster) {
  Solver fast(level_course(), test_seed());
  Solver slow(level_course(), test_seed() + 1);
  ASSERT_TRUE(work_until(slow, [&] { return slow.best().has_value(); }));
  ASSERT_TRUE(work_until(fast, [&] { return best_time(fast) < best_time(slow); }));
  const uint32_t fastest = best_time(fast);
  fast.learn_from(slow);
  slow.learn_from(fast);
  EXPECT_EQ(best_time(fast), fastest);
  EXPECT_EQ(best_time(slow), fastest);
}

TEST(Solver, SaysWhatAMapLacksToBeACourse) {
  EXPECT_TRUE(check_course(level_course()));
  EXPECT_EQ(test::error_of(check_course(course_of(""))), "the map has no finish");
  EXPECT_EQ(test::error_of(check_course(scripted_map("finish 0 16 0 64 80 64"))),
            "the map has no start");
  EXPECT_EQ(test::error_of(check_course({})), "the map has no start and no finish");
}

TEST(MedalTimes, AreRoundAndLeaveRoomForMistakes) {
  EXPECT_THAT(medal_times(0), ElementsAre(1000, 3000, 5000));
  EXPECT_THAT(medal_times(3300), ElementsAre(8000, 13'000, 25'000));
  EXPECT_THAT(medal_times(30'500), ElementsAre(65'000, 95'000, 190'000));
}

TEST(MedalTimes, FitTheirRulesForTheLongestRun) {
  const MedalTimes times = medal_times(replay::kMaxRunMinutes * 60'000);
  for (size_t medal = 0; medal < times.size(); ++medal) {
    EXPECT_TRUE(kRules[rule_of(kMedals[medal])].allows(static_cast<float>(times[medal]) / 1000));
  }
}

}  // namespace
}  // namespace qek::solver
