#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "server/store/files/files.hpp"

namespace qek::store {

// One budget for the recordings in every folder under this one. Their writers' threads call it.
class RecordingPool {
 public:
  RecordingPool(Path folder, uint64_t budget_bytes)
      : folder_(std::move(folder)), budget_bytes_(budget_bytes) {}

  // Makes space for a write by deleting the oldest finished recordings, whoever's they are.
  Result<> take(uint64_t bytes);

  void on_file_opened();
  void on_file_closed() { --open_files_; }
  // The size at which a file should end. Open files cannot be deleted, so they share half the
  // budget.
  uint64_t file_bytes() const;

 private:
  struct Taken {
    uint64_t bytes = 0;
    size_t files = 0;
  };

  Taken trim(Taken most) const;

  const Path folder_;
  const uint64_t budget_bytes_;
  std::atomic<uint64_t> open_files_ = 0;
  std::mutex mutex_;
  std::optional<Taken> taken_;  // at most: it does not hear of what others delete
};

}  // namespace qek::store
