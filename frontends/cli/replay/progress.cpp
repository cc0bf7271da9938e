#include "frontends/cli/replay/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// Emscripten's own isatty always says yes.
EM_JS(int, is_terminal, (int descriptor), { return require("tty").isatty(descriptor); })
#endif

namespace qek::cli {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{250};

#ifndef __EMSCRIPTEN__
int is_terminal(int descriptor) { return isatty(descriptor); }
#endif

}  // namespace

Result<replay::Replayer> open_recording(const replay::Source& source, std::optional<int> tick) {
  return tick ? replay::Replayer::open_at(source, *tick) : replay::Replayer::open(source);
}

Progress::Progress(std::string activity, const std::vector<std::string>& paths)
    : activity_(std::move(activity)),
      is_wanted_(is_terminal(STDERR_FILENO) != 0),
      next_showing_(Clock::now() + kProgressInterval) {
  for (const std::string& path : paths) {
    std::error_code error;
    const uint64_t size = std::filesystem::file_size(path, error);
    if (!error) total_bytes_ += size;
  }
}

Result<replay::Source> Progress::open(const std::string& path) {
  Result<replay::Source> file = replay::file_source(path);
  if (!file || !is_wanted_) return file;
  const auto furthest = std::make_shared<uint64_t>(0);
  return replay::Source([this, read = *file, furthest](uint64_t offset, std::span<uint8_t> into) {
    Result<size_t> count = read(offset, into);
    const uint64_t end = std::max(*furthest, offset + count.value_or(0));
    add(end - std::exchange(*furthest, end));
    return count;
  });
}

Result<replay::Replayer> Progress::open_recording(const std::string& path,
                                                  std::optional<int> tick) {
  return open(path).and_then(
      [&](const replay::Source& source) { return cli::open_recording(source, tick); });
}

void Progress::print(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(is_shown_, false)) std::fputs("\r\033[K", stderr);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void Progress::add(uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  read_bytes_ += bytes;
  if (Clock::now() < next_showing_) return;
  next_showing_ = Clock::now() + kProgressInterval;
  const uint64_t percent = 100 * read_bytes_ / std::max({total_bytes_, read_bytes_, uint64_t{1}});
  std::fputs(concat('\r', activity_, ' ', percent, '%').c_str(), stderr);
  is_shown_ = true;
}

}  // namespace qek::cli
