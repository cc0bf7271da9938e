#include "server/store/recordings/recording_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <ctime>
#include <list>
#include <tuple>

#include "server/store/clock.hpp"

namespace qek::store {
namespace {

constexpr std::string_view kRecordingEnding = ".qekr";
bool is_recording_name(const std::string& name) {
  return name.ends_with(kRecordingEnding) && !name.starts_with('.') &&
         std::all_of(name.begin(), name.end(), [](uint8_t byte) {
           return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
         });
}

// From the time in its name to its last write. A clock that was put back makes no match a visit.
int64_t seconds_recorded(const RecordingFile& file) {
  const int64_t seconds = file.modified_at - time_in_name(file.name);
  return seconds < 0 ? INT64_MAX : seconds;
}

// Recordings that may be deleted, with what they take.
struct Candidates {
  std::list<RecordingFile> files;  // the next to go first
  uint64_t bytes = 0;

  void add(const RecordingFile& file) {
    files.push_front(file);
    bytes += file.bytes;
  }

  void delete_file(const RemoveRecording& remove, std::list<RecordingFile>::iterator file) {
    remove(file->name);
    bytes -= file->bytes;
    files.erase(file);
  }
};

bool is_older(const RecordingFile& a, const RecordingFile& b) {
  return std::tie(a.modified_at, a.name) < std::tie(b.modified_at, b.name);
}

}  // namespace

std::string recording_name(int64_t unix_seconds, int number) {
  const std::string suffix = number == 1 ? "" : '_' + concat(1000 + number).substr(1);
  return concat(format_utc(unix_seconds * 1000, "%Y-%m-%d_%H-%M-%S"), suffix, kRecordingEnding);
}

int64_t time_in_name(const std::string& name) {
  std::tm began{};
  strptime(name.c_str(), "%Y-%m-%d_%H-%M-%S", &began);
  return timegm(&began);
}

bool is_named_by_server(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](uint8_t byte) { return std::isdigit(byte) != 0; }, '0');
  return name == concat("0000-00-00_00-00-00", kRecordingEnding) ||
         name == concat("0000-00-00_00-00-00_000", kRecordingEnding);
}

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
  for (const Path& path : entries_of(folder)) {
    if (auto file = finished_recording(folder, path.filename())) files.push_back(std::move(*file));
  }
  std::sort(files.rbegin(), files.rend(), is_older);
  return files;
}

uint64_t trim_recordings(const Path& folder, uint64_t bytes) {
  return trim_recordings(finished_recordings(folder), bytes,
                         [&](const std::string& name) { remove_file(folder / name); });
}

uint64_t trim_recordings(const std::vector<RecordingFile>& newest_first, uint64_t bytes,
                         const RemoveRecording& remove) {
  constexpr int64_t kLongestVisitSeconds = 60;
  constexpr int kVisitsShare = 8;
  Candidates matches;
  Candidates visits;
  for (const RecordingFile& file : newest_first) {
    if (!is_named_by_server(file.name)) continue;
    (seconds_recorded(file) < kLongestVisitSeconds ? visits : matches).add(file);
  }
  const auto is_briefer = [](const RecordingFile& a, const RecordingFile& b) {
    return seconds_recorded(a) < seconds_recorded(b);
  };
  while (matches.bytes + visits.bytes > bytes ||
         matches.files.size() + visits.files.size() >= kMaxRecordings) {
    if (visits.bytes > bytes / kVisitsShare ||
        visits.files.size() > kMaxRecordings / kVisitsShare) {
      visits.delete_file(remove,
                         std::min_element(visits.files.begin(), visits.files.end(), is_briefer));
      continue;
    }
    const bool is_visit_oldest =
        !visits.files.empty() && is_older(visits.files.front(), matches.files.front());
    Candidates& oldest = is_visit_oldest ? visits : matches;
    oldest.delete_file(remove, oldest.files.begin());
  }
  return matches.bytes + visits.bytes;
}

Result<OpenRecording> OpenRecording::create(const Path& folder, int64_t unix_seconds) {
  if (const Result<> made = make_folder(folder); !made) return fail(made.error());
  Result<File> opened_folder = File::open(folder, O_RDONLY | O_DIRECTORY);
  if (!opened_folder) return fail(opened_folder.error());
  for (int number = 1;; ++number) {
    Path path = folder / recording_name(unix_seconds, number);
    auto file = File::open(path, O_RDWR | O_CREAT | O_EXCL);
    if (file) {
      flock(file->descriptor(), LOCK_EX);
      OpenRecording recording;
      recording.path_ = std::move(path);
      recording.file_ = std::move(*file);
      recording.folder_ = std::move(*opened_folder);
      recording.started_at_ = unix_seconds;
      return recording;
    }
    if (!file_exists(path) || number == kMaxRecordingsInASecond) return fail(file.error());
  }
}

Result<OpenRecording> OpenRecording::copy_into(const Path& folder) const {
  return create(folder, started_at_).and_then([&](OpenRecording copy) {
    copy.size_ = size_;
    return file_.copy_to(copy.file_).map([&] { return std::move(copy); });
  });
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
