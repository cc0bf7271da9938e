#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "replay/recorder.hpp"
#include "server/library/log_line.hpp"
#include "server/store/recordings/recording_folder.hpp"
#include "server/store/recordings/recording_pool.hpp"

namespace qek::store {

struct RecordingOptions {
  Path folder;
  uint64_t budget_bytes = 0;  // for all recordings together; with none, nothing is recorded
  int ticks_per_file = 60 * 60 * kTicksPerSecond;
  LogLine log;
  RecordingPool* pool = nullptr;  // a further budget, which it shares with other writers
};

// Keeps a match on disk without ever making the tick wait. When the disk fails, the file keeps what
// it had, play goes on, and a new file is tried every few seconds.
class RecordingWriter {
 public:
  explicit RecordingWriter(RecordingOptions options);
  ~RecordingWriter();  // waits for what has been recorded to be written
  RecordingWriter(const RecordingWriter&) = delete;
  RecordingWriter& operator=(const RecordingWriter&) = delete;

  // Call before a step. It does nothing if a recording is under way, and the next two if none is.
  void begin(const State& state);
  void record(std::span<const Input> inputs, std::span<const Event> events, const State& state);
  void finish(const State& state);

  // The file that is being written, or an empty path. Any thread may ask.
  Path current_file();

 private:
  // On the tick thread.
  bool is_backed_up();
  void hand_over(replay::Chunk chunk);

  // On the writer's thread.
  void write_chunks();
  Result<> start_file();
  void close_file();
  void use_file(std::optional<OpenRecording> file);
  Result<> ensure_file();
  Result<> write(const replay::Chunk& chunk);
  uint64_t file_bytes() const;

  const RecordingOptions options_;

  std::optional<replay::Recorder> recorder_;
  int ticks_in_file_ = 0;
  bool continues_a_file_ = false;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::deque<replay::Chunk> chunks_;
  bool is_stopping_ = false;
  Path current_file_;
  std::atomic<bool> wants_new_file_ = false;

  std::optional<OpenRecording> file_;
  std::optional<replay::RecordingEncoder> encoder_;
  uint64_t first_chunk_bytes_ = 0;
  std::optional<uint64_t> other_files_bytes_;
  bool is_failing_ = false;
  bool has_made_folder_ = false;

  std::thread thread_;
};

}  // namespace qek::store
