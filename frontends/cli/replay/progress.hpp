#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "replay/replayer.hpp"

namespace qek::cli {

// At `tick`, or else at its first.
Result<replay::Replayer> open_recording(const replay::Source& source, std::optional<int> tick);

// Shows how much of some files has been read, once that takes a while and if standard error is a
// terminal. Any thread may use it.
class Progress {
 public:
  Progress(std::string activity, const std::vector<std::string>& paths);
  ~Progress() { print(""); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Opens one of the files, to be read while this lives. As file_source, an error names no file.
  Result<replay::Source> open(const std::string& path);
  // The same, for a recording.
  Result<replay::Replayer> open_recording(const std::string& path, std::optional<int> tick = {});

  // Writes to standard output, clear of the progress line.
  void print(std::string_view text);

 private:
  using Clock = std::chrono::steady_clock;

  void add(uint64_t bytes);

  std::string activity_;
  bool is_wanted_ = false;
  uint64_t total_bytes_ = 0;
  std::mutex mutex_;  // guards the rest
  uint64_t read_bytes_ = 0;
  Clock::time_point next_showing_;
  bool is_shown_ = false;
};

// The error, with the file that it is about.
inline tl::unexpected<std::string> fail_in(const std::string& path, const std::string& error) {
  return fail(path, ": ", error);
}

}  // namespace qek::cli
