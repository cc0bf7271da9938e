#include "server/store/recordings/recording_writer.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "replay/verify.hpp"
#include "tests/support/files.hpp"

namespace qek::store {
namespace {

using testing::ElementsAre;

// Four players turn at random, so that the recording does not compress to nothing.
class RecordedMatch {
 public:
  RecordedMatch(const Path& folder, uint64_t budget_bytes, int seconds_per_file)
      : writer_(std::in_place,
                RecordingOptions{folder, budget_bytes, seconds_per_file * kTicksPerSecond,
                                 [this](std::string_view line) {
                                   ++(line.starts_with("recording to") ? files_begun : failures);
                                 }}) {}

  void play(int seconds) {
    for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick) {
      std::vector<Input> inputs;
      for (PlayerId id = 1; id <= 4; ++id) {
        if (state_.tick == 0) inputs.emplace_back(Join{id, "player"});
        inputs.emplace_back(Act{id, {.aim = {static_cast<uint16_t>(noise_.next())}}});
      }
      writer_->begin(state_);
      Stepped stepped = step(std::move(state_), inputs);
      state_ = std::move(stepped.state);
      writer_->record(inputs, stepped.events, state_);
    }
  }

  // The writer's thread keeps its own pace.
  void play_until(const std::function<bool()>& is_done) {
    for (int second = 0; second < 2000 && !is_done(); ++second) {
      play(1);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    ASSERT_TRUE(is_done());
  }

  void stop() {
    writer_->finish(state_);
    writer_.reset();
  }

  std::atomic<int> files_begun = 0;
  std::atomic<int> failures = 0;

 private:
  State state_;
  Random noise_;
  std::optional<RecordingWriter> writer_;
};

// Newest first.
std::vector<replay::Verdict> verdicts_in(const Path& folder) {
  std::vector<replay::Verdict> verdicts;
  for (const RecordingFile& file : finished_recordings(folder)) {
    verdicts.push_back(replay::verify_recording(replay::file_source(folder / file.name).value()));
    EXPECT_TRUE(verdicts.back().is_ok()) << verdicts.back().error;
  }
  return verdicts;
}

TEST(RecordingWriter, RotatesOnTimeWithoutLosingATickOrReplacingAFile) {
  const test::ScratchFolder folder;
  RecordedMatch match(folder.path(), 1 << 20, 2);
  match.play(5);
  match.stop();
  std::vector<uint32_t> ticks;
  for (const replay::Verdict& verdict : verdicts_in(folder.path())) {
    EXPECT_TRUE(verdict.is_complete);
    ticks.push_back(verdict.ticks);
  }
  EXPECT_THAT(ticks, ElementsAre(60, 120, 120));
}

TEST(RecordingWriter, ALongMatchStaysWithinTheBudget) {
  constexpr uint64_t kBudget = 100'000;
  const test::ScratchFolder folder;
  RecordedMatch match(folder.path(), kBudget, 3600);
  match.play_until([&] { return match.files_begun >= 7; });
  match.stop();
  uint64_t bytes = 0;
  for (const RecordingFile& file : finished_recordings(folder.path())) bytes += file.bytes;
  EXPECT_LE(bytes, kBudget);
  EXPECT_LT(verdicts_in(folder.path()).size(), 7);
}

TEST(RecordingWriter, AFullDiskKeepsWhatWasWrittenAndRecordingResumes) {
  const test::ScratchFolder folder;
  RecordedMatch match(folder.path(), 1 << 30, 3600);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{4000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  match.play_until([&] { return match.failures > 0; });
  setrlimit(RLIMIT_FSIZE, &usual);
  const int files_before = match.files_begun;
  match.play_until([&] { return match.files_begun > files_before; });
  match.stop();
  const auto verdicts = verdicts_in(folder.path());
  ASSERT_GE(verdicts.size(), 2);
  EXPECT_TRUE(verdicts.front().is_complete);
  EXPECT_FALSE(verdicts.back().is_complete);
  EXPECT_GE(verdicts.back().ticks, kTicksPerSecond);
}

TEST(RecordingFolder, ARecordingUnderWayIsNeitherOfferedNorDeleted) {
  const test::ScratchFolder folder;
  OpenRecording recording = OpenRecording::create(folder.path(), 0).value();
  ASSERT_TRUE(recording.append(bytes_of("some")));
  EXPECT_EQ(trim_recordings(folder.path(), 0), 0);
  EXPECT_TRUE(finished_recordings(folder.path()).empty());
  ASSERT_TRUE(std::move(recording).close());
  EXPECT_EQ(finished_recordings(folder.path()).at(0).name, "1970-01-01_00-00-00.qekr");
}

}  // namespace
}  // namespace qek::store
