#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "server/library/backend.hpp"
#include "server/store/maps/folder_lock.hpp"
#include "server/store/maps/journal.hpp"
#include "server/store/maps/log_files.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::store {

// Which of a folder's maps is the one to resume.
std::optional<std::string> read_current_name(const Path& folder);
Result<> write_current_name(const Path& folder, const std::string& name);

// A room's maps folder. Only one process at a time may have it. If it is removed or swapped for
// another, it is made and locked again, and the open maps are written back into it.
class DiskBackend final : public library::Backend {
 public:
  // The main room has no allowance, and so no limit but the disk's.
  DiskBackend(const Path& folder, LogLine log, uint64_t history_bytes = kDefaultHistoryBytes,
              std::unique_ptr<RoomAllowance> allowance = nullptr)
      : allowance_(std::move(allowance)),
        folder_(folder),
        log_line_(std::move(log)),
        history_(folder / kHistoryFolder, history_bytes, log_line_) {}

  // Makes the folder if need be, and locks it until this or the process ends. If it cannot be made,
  // there are no maps, and every write is refused.
  Result<> lock();
  // The map that was open when the folder was last used.
  std::optional<std::string> last_current() const { return read_current_name(folder_); }
  // Called whenever the folder has been made again, for whoever else keeps a file there. Any thread
  // may set it.
  void on_new_folder(std::function<void()> callback);

  Result<library::MapNames> names() override;
  Result<Map> read(const std::string& name) override;
  Result<> write(const std::string& name, const Map& map) override;
  Result<library::RecoveredMap> open(const std::string& name) override;
  Result<> append(const std::string& name, const library::LogChange& change) override;
  const Map& latest(const std::string& name) override { return journal_of(name).map(); }
  Result<> flush(const std::string& name) override;
  void close(const std::string& name) override;
  void remember_current(const std::string& name) override;

  // Looks after the folder, and does what each open map's Journal has due by `now`. Returns when to
  // call it next.
  Clock::time_point maintain(Clock::time_point now);
  // Names a map that was closed with no file left of it, and says why.
  const std::string& loss() const { return loss_; }

 private:
  // Fails while the folder cannot be had. Only the first may be used by the thread that copies.
  Result<> check_folder();
  Result<> ensure_folder();
  void retake_lock();
  void set_problem(std::string problem);
  Journal& journal_of(const std::string& name);
  void write_current_name();
  Result<> take_space(uint64_t bytes);
  void measure_space();

  const std::unique_ptr<RoomAllowance> allowance_;  // first, so that it outlasts the lock
  const Path folder_;
  const LogLine log_line_;
  LogHistory history_;
  FolderLock lock_;
  std::mutex mutex_;  // for the next two
  std::function<void()> on_new_folder_;
  std::string problem_ = "the maps folder is not open";
  std::map<std::string, Journal> journals_;  // of the open maps
  std::string current_name_;
  bool is_current_remembered_ = true;
  bool must_remember_current_ = false;
  std::string loss_;
};

}  // namespace qek::store
