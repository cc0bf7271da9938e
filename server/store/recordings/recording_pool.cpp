#include "server/store/recordings/recording_pool.hpp"

#include <algorithm>
#include <tuple>

#include "server/store/recordings/recording_folder.hpp"

namespace qek::store {
namespace {

// It trims a little more than it must, so that the folders are not read at every write.
constexpr uint64_t kSlackShare = 16;

struct PooledFile {
  Path path;
  FileStamp stamp;
};

std::vector<PooledFile> oldest_first(const Path& folder) {
  std::vector<PooledFile> files;
  for (const Path& room : entries_of(folder)) {
    for (const Path& path : entries_of(room)) {
      const auto stamp = is_named_by_server(path.filename()) ? stamp_of(path) : std::nullopt;
      if (stamp) files.push_back({path, *stamp});
    }
  }
  std::sort(files.begin(), files.end(), [](const PooledFile& a, const PooledFile& b) {
    return std::tie(a.stamp.written, a.path) < std::tie(b.stamp.written, b.path);
  });
  return files;
}

}  // namespace

Result<> RecordingPool::take(uint64_t bytes) {
  const auto refusal = [] { return fail("the rooms' recordings have filled their disk budget"); };
  const uint64_t most_bytes = budget_bytes_ - budget_bytes_ / kSlackShare;
  if (bytes > most_bytes) return refusal();
  const std::lock_guard lock(mutex_);
  if (!taken_ || taken_->bytes + bytes > budget_bytes_ || taken_->files > kMaxRecordings) {
    taken_ = trim({most_bytes - bytes, kMaxRecordings - kMaxRecordings / kSlackShare});
  }
  if (taken_->bytes + bytes > budget_bytes_) return refusal();
  taken_->bytes += bytes;
  return {};
}

void RecordingPool::on_file_opened() {
  ++open_files_;
  const std::lock_guard lock(mutex_);
  if (taken_) ++taken_->files;
}

uint64_t RecordingPool::file_bytes() const {
  return budget_bytes_ / 2 / std::max<uint64_t>(open_files_, 1);
}

RecordingPool::Taken RecordingPool::trim(Taken most) const {
  const std::vector<PooledFile> files = oldest_first(folder_);
  Taken taken{.files = files.size()};
  for (const PooledFile& file : files) taken.bytes += file.stamp.size;
  for (const PooledFile& file : files) {
    if (taken.bytes <= most.bytes && taken.files <= most.files) break;
    if (!finished_recording(file.path.parent_path(), file.path.filename())) continue;
    remove_file(file.path);
    taken.bytes -= file.stamp.size;
    --taken.files;
  }
  return taken;
}

}  // namespace qek::store
