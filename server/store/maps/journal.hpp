#pragma once

#include <chrono>
#include <optional>

#include "replay/edit_log.hpp"
#include "server/library/log_line.hpp"
#include "server/library/requests.hpp"
#include "server/store/maps/guarded_file.hpp"
#include "server/store/maps/log_history.hpp"
#include "server/store/maps/recovery.hpp"

namespace qek::store {

using Clock = std::chrono::steady_clock;

// What an edit log gains for a change that is made now.
Bytes log_block_of(const library::LogChange& change);

// Writes one map's files. The edit log comes first and is the truth; the .cmap and .cfg follow it.
// Whenever the process dies, recover_map gives the map with every change that `append` accepted.
class Journal {
 public:
  Journal(MapPaths paths, const FoundFiles& files, Map map, LogHistory& history, LogLine log);

  const Map& map() const { return map_; }

  // Goes on with the log that gave the map, less the half block that a crash may have left.
  Result<> resume_log(const LogEnd& end);
  // Makes the map the base of a new log, and sets the old one aside.
  Result<> start_log(LogHistory::Keeping keeping);
  // Whatever the .cmap and .cfg hold now will be kept when they are replaced.
  void disown_files();
  // Writes everything again, the log's past edits included, into a folder that has been replaced.
  void move_into_new_folder();
  // Whether the map would be lost if the process ended now.
  bool holds_the_only_copy() const { return !file_exists(paths_.log) && !file_exists(paths_.cmap); }

  // `allows` hears how much the files will grow, and may refuse.
  Result<> append(const library::LogChange& change,
                  const std::function<Result<>(uint64_t bytes)>& allows);
  // Brings the .cmap and .cfg up to date now.
  Result<> checkpoint();

  // When `maintain` next has something to do: a sync or a checkpoint.
  std::optional<Clock::time_point> next_duty() const;
  // Does what is due by `now`, and logs what fails.
  void maintain(Clock::time_point now);
  // Does every duty now.
  void flush() { maintain(Clock::time_point::max()); }

 private:
  Result<> ensure_log();
  Result<> replace_log(LogHistory::Keeping keeping,
                       const std::function<Result<>(const File&)>& write);
  Result<> append_block(ByteView block);
  Result<> sync_log();
  Result<> rotate_or_checkpoint();
  Result<> write_files();

  MapPaths paths_;
  Map map_;
  LogHistory& history_;
  LogLine log_line_;

  GuardedFile cmap_;
  GuardedFile cfg_;
  // What those two hold, unless they are damaged.
  Node in_cmap_;
  Map in_cfg_;
  bool must_write_cfg_ = false;

  std::optional<File> log_;  // nothing after a failure that leaves it in doubt
  std::optional<FileStamp> log_stamp_;
  LogEnd log_end_;

  std::optional<Clock::time_point> sync_due_;
  std::optional<Clock::time_point> checkpoint_due_;
  bool is_failing_ = false;
};

}  // namespace qek::store
