#pragma once

#include "server/records/limits.hpp"
#include "sim/world/collider.hpp"

namespace qek::records {

// Brings one board up to a version of its course, a step at a time, and then adds to it. Nothing
// else may change the board meanwhile.
class BoardUpdate {
 public:
  // Records from the boards in `sources` are taken over, if they hold on this version.
  BoardUpdate(Store& store, std::string board, Map map, Limits limits,
              std::vector<std::string> sources = {});

  // True once the board is up to date. Each step replays a bounded number of commands.
  Result<bool> step();

  // These three need a board that is up to date.
  const std::vector<Record>& records() const { return *records_; }
  // Replays the run, and stores it if it is the identity's best, which it returns. `entry` gives
  // who set it, when, and in what time. An error is for the player.
  Result<bool> enter(const Record& entry, const replay::RecordedRun& run);
  Result<> rename(const std::string& identity, const std::string& name);

  const std::string& board() const { return board_; }
  bool has_changed() const { return has_changed_; }

 private:
  Result<> read_records();
  // Nothing if it is gone or damaged.
  Result<std::optional<replay::RecordedRun>> read_run(RecordId id);
  Result<> check_some();
  WholeRecord new_record(const Record& entry, const replay::RecordedRun& run,
                         replay::RunTime time) const;

  Store& store_;
  const std::string board_;
  const Map map_;
  const replay::CourseHash version_;
  const Limits limits_;
  const std::vector<std::string> sources_;

  Collider collider_;
  std::optional<std::vector<Record>> records_;
  size_t next_ = 0;  // of those, to check
  bool is_checked_ = false;
  std::vector<Record> updated_;   // stored together, when the last has been checked
  std::vector<Record> arrivals_;  // from the sources, the best last
  bool has_changed_ = false;
};

}  // namespace qek::records
