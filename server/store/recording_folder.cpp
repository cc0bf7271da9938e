#include "server/store/recording_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <tuple>

#include "server/store/clock.hpp"

namespace qek::store {
namespace {

constexpr std::string_view kRecordingEnding = ".qekr";
// Recordings that begin in one second are numbered from 2, with three digits so that they sort.
constexpr int kMaxRecordingsInASecond = 999;

std::string recording_name(int64_t unix_seconds, int number) {
  const std::string suffix = number == 1 ? "" : '_' + concat(1000 + number).substr(1);
  return concat(format_utc(unix_seconds * 1000, "%Y-%m-%d_%H-%M-%S"), suffix, kRecordingEnding);
}

bool is_named_by_server(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](uint8_t byte) { return std::isdigit(byte) != 0; }, '0');
  return name == concat("0000-00-00_00-00-00", kRecordingEnding) ||
         name == concat("0000-00-00_00-00-00_000", kRecordingEnding);
}

bool is_recording_name(const std::string& name) {
  return name.ends_with(kRecordingEnding) && !name.starts_with('.') &&
         std::all_of(name.begin(), name.end(), [](uint8_t byte) {
           return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
         });
}

}  // namespace

std::optional<RecordingFile> finished_recording(const Path& folder, const std::string& name) {
  if (!is_recording_name(name)) return std::nullopt;
  // Without O_NONBLOCK, a pipe of that name would hold the thread for ever.
  const auto file = File::open(folder / name, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (!file || fstat(file->descriptor(), &status) != 0) return std::nullopt;
  // An empty file may be one that its writer has not locked yet.
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return std::nullopt;
  if (flock(file->descriptor(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return std::nullopt;
  }
  return RecordingFile{name, static_cast<uint64_t>(status.st_size), status.st_mtime};
}

std::vector<RecordingFile> finished_recordings(const Path& folder) {
  std::vector<RecordingFile> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (auto file = finished_recording(folder, entry->path().filename())) {
      files.push_back(std::move(*file));
    }
  }
  std::sort(files.begin(), files.end(), [](const RecordingFile& a, const RecordingFile& b) {
    return std::tie(a.modified_at, a.name) > std::tie(b.modified_at, b.name);
  });
  return files;
}

uint64_t trim_recordings(const Path& folder, uint64_t bytes) {
  uint64_t newer_bytes = 0;
  size_t newer_count = 0;
  uint64_t kept_bytes = 0;
  for (const RecordingFile& file : finished_recordings(folder)) {
    if (!is_named_by_server(file.name)) continue;
    newer_bytes += file.bytes;
    std::error_code ignored;
    if (newer_bytes <= bytes && ++newer_count < kMaxRecordings) {
      kept_bytes = newer_bytes;
    } else {
      std::filesystem::remove(folder / file.name, ignored);
    }
  }
  return kept_bytes;
}

Result<OpenRecording> OpenRecording::create(const Path& folder, int64_t unix_seconds) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fail("cannot make the folder ", folder.string(), ": ", error.message());
  for (int number = 1;; ++number) {
    Path path = folder / recording_name(unix_seconds, number);
    auto file = File::open(path, O_WRONLY | O_CREAT | O_EXCL);
    if (file) {
      flock(file->descriptor(), LOCK_EX);
      return OpenRecording(std::move(path), std::move(*file));
    }
    if (!file_exists(path) || number == kMaxRecordingsInASecond) return fail(file.error());
  }
}

Result<> OpenRecording::append(ByteView bytes) {
  Result<> written = file_.write(bytes);
  if (written) {
    size_ += bytes.size();
  } else {
    std::ignore = file_.truncate(size_);  // readers cope with half a block too
  }
  return written;
}

Result<> OpenRecording::close() && {
  const File file = std::move(file_);
  if (size_ > 0) return file.sync();
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  return {};
}

}  // namespace qek::store
