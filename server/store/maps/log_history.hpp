#pragma once

#include <mutex>

#include "server/library/log_line.hpp"
#include "server/store/files/files.hpp"

namespace qek::store {

inline constexpr uint64_t kDefaultHistoryBytes = uint64_t{1} << 30;
inline constexpr size_t kMaxExpiringLogs = 10'000;

// The folder of edit logs that were set aside. Any thread may use it.
class LogHistory {
 public:
  // A log that is damaged, or from an earlier release, or whose map was replaced by hand, may be
  // the only copy of something. Any other may be deleted for space, and has ".auto" in its name.
  enum class Keeping : uint8_t { for_good, while_there_is_space };

  LogHistory(Path folder, uint64_t budget_bytes, LogLine log)
      : folder_(std::move(folder)), budget_bytes_(budget_bytes), log_line_(std::move(log)) {}

  // Gives the log a second name in the folder, and returns that.
  Result<Path> keep(const Path& log, Keeping keeping);
  // Deletes the oldest of those that may go, until the rest of them fit the budget.
  void trim();

 private:
  const Path folder_;
  const uint64_t budget_bytes_;
  const LogLine log_line_;
  std::mutex mutex_;
};

// What follows the time in the name of a log that is set aside.
std::string ending_for(LogHistory::Keeping keeping);

}  // namespace qek::store
