#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/store/files/files.hpp"

// The folder of a server's recordings. One that is being written is locked, so servers that share
// the folder neither offer nor delete each other's.
namespace qek::store {

inline constexpr size_t kMaxRecordings = 10'000;

struct RecordingFile {
  std::string name;  // of letters, digits, and `-_.`
  uint64_t bytes = 0;
  int64_t modified_at = 0;  // in Unix seconds
};

// Recordings that begin in one second are numbered from 2, with three digits so that they sort.
inline constexpr int kMaxRecordingsInASecond = 999;
std::string recording_name(int64_t unix_seconds, int number);
int64_t time_in_name(const std::string& name);

// Only such files count towards a budget, and are ever deleted.
bool is_named_by_server(std::string name);

// The newest comes first.
std::vector<RecordingFile> finished_recordings(const Path& folder);
std::optional<RecordingFile> finished_recording(const Path& folder, const std::string& name);

// Deletes finished recordings until the rest take at most `bytes`, and says what they take. The
// oldest go first, but visits of under a minute cannot crowd out matches: while they take more than
// an eighth, the briefest goes.
uint64_t trim_recordings(const Path& folder, uint64_t bytes);
// The same rule, for recordings that are kept elsewhere.
using RemoveRecording = std::function<void(const std::string& name)>;
uint64_t trim_recordings(const std::vector<RecordingFile>& newest_first, uint64_t bytes,
                         const RemoveRecording& remove);

// A recording that is being written.
class OpenRecording {
 public:
  // Names it after the time, and never replaces a file.
  static Result<OpenRecording> create(const Path& folder, int64_t unix_seconds);

  // After a failure the file ends where it did before.
  Result<> append(ByteView bytes);
  // Whether it has been deleted, or its folder removed or swapped for another.
  bool is_lost() const { return file_.is_deleted() || !folder_.is_at_its_path(); }
  // A new file in the folder, with all that this one holds.
  Result<OpenRecording> copy_into(const Path& folder) const;
  // Syncs the file, or removes it if it is empty.
  Result<> close() &&;

  const Path& path() const { return path_; }
  uint64_t size() const { return size_; }

 private:
  OpenRecording() = default;

  Path path_;
  File file_;
  File folder_;
  int64_t started_at_ = 0;
  uint64_t size_ = 0;
};

}  // namespace qek::store
