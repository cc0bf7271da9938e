#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "replay/author_filter.hpp"
#include "replay/edit_log.hpp"
#include "server/history/blame_tree.hpp"
#include "server/host/editing/map_history.hpp"
#include "server/store/maps/log_files.hpp"

namespace qek::history {

// The map's own log included. One client at its limit fills a log in half a minute.
inline constexpr size_t kMaxChainLogs = 64;

// An index of one map's edit log, and of the logs that were set aside before it, for as long as
// each one ends with the base of the next. It only reads, and may do so while the library writes.
class LogChain {
 public:
  struct Log {
    store::Path path;
    int64_t base_ms = 0;
    uint32_t edits = 0;
    std::map<uint32_t, int64_t> last_edit_ms;  // by index into `authors()`
    std::vector<replay::EditOrigin> tagged;    // the first of each run of like ones
  };
  struct Visitor {
    std::function<void(const Map& base)> on_log;
    std::function<void(const replay::EditOrigin&, const MapChange&, const Map& after)> on_edit;
  };

  // Replays every log. Long work ends with an error once `is_stopping` is set.
  static Result<LogChain> read(store::LogFiles& files, std::string map_name,
                               const std::atomic<bool>& is_stopping);
  // Takes in what has been written since. False if the chain must be read anew.
  bool catch_up();
  // False once a log has been deleted for space.
  bool has_all_files() const;

  const std::string& map_name() const { return map_name_; }
  const std::deque<Log>& logs() const { return logs_; }  // oldest first; none for an unedited map
  // Each name that each identity has edited under.
  const std::vector<library::Author>& authors() const { return authors_; }
  // Whether the map has, or had, a log before the oldest of these.
  bool is_cut_short() const { return is_cut_short_; }
  std::optional<host::LastChange> blame(IVec3 point) const;

  // Replays the logs whose base is from this time or later, as far as they have been indexed.
  Result<> replay_from(int64_t base_ms, const Visitor& visitor) const;

 private:
  struct OpenLog {
    store::LogFiles::Opened file;
    replay::EditLogReader reader;
  };

  LogChain(store::LogFiles& files, std::string map_name, const std::atomic<bool>& is_stopping)
      : files_(&files), map_name_(std::move(map_name)), is_stopping_(&is_stopping) {}

  Result<OpenLog> open(const store::Path& path) const;
  // With no `log`, whether none is there.
  bool is_at(const store::Path& path, std::optional<store::LogFiles::Id> log) const;
  store::Path own_log_path() const;
  std::vector<store::Path> set_aside_logs() const;
  void read_older_logs(Map base, bool follows_another);
  bool follow_into_new_log();
  // Reads to the end, or up to the damage. `map` is then the last that was good.
  Result<> index(replay::EditLogReader& reader, Log& log, BlameTree& blame, Map& map);
  uint32_t index_of(const std::string& name, uint64_t identity);
  Result<> replay(const Log& log, std::optional<Map>& map, const Visitor& visitor) const;

  store::LogFiles* files_;
  std::string map_name_;
  const std::atomic<bool>* is_stopping_;
  std::optional<OpenLog> own_;  // the log that is being written
  std::deque<Log> logs_;
  bool is_cut_short_ = false;
  std::vector<library::Author> authors_;
  std::map<std::pair<uint64_t, std::string>, uint32_t> author_indexes_;
  BlameTree blame_;
};

}  // namespace qek::history
