#pragma once

#include <optional>
#include <string>
#include <variant>

#include "server/host/clients/session.hpp"
#include "server/host/editing/map_history.hpp"
#include "sim/tools/transition.hpp"

namespace qek::host {

// An editor's undo or redo of a step that is a rollback.
struct RollbackStep {
  uint64_t id = 0;
  RollbackDirection direction = RollbackDirection::put_back;
  uint16_t sequence = 0;  // of the request
};

// One rollback, or the undoing of one, from its request to its answer. It says which change comes
// next, and the pipeline makes it. Only one of its changes is being written at a time.
class RollbackRun {
 public:
  using Request = std::variant<RollbackJob, UndoRollbackJob, RollbackStep>;
  struct MarkedChange {
    MapChange change;
    RollbackTag tag;
  };

  // It starts by waiting for `on_written`, so that the log has all that was asked for before it.
  RollbackRun(SessionId session, library::Author author, Request request)
      : session_(session), author_(std::move(author)), request_(std::move(request)) {}

  SessionId session() const { return session_; }
  const library::Author& author() const { return author_; }
  const Request& request() const { return request_; }

  // Nothing while it waits for the history or the library.
  std::optional<MarkedChange> next_change(MapHistory& history, const std::string& map_name,
                                          const Map& draft, WorkBudget& work);
  void on_written();
  void on_refused(std::string_view reason);
  // Ends it after the change that is being written.
  void stop(std::string_view reason);

  bool is_changing_map() const { return transition_.has_value(); }
  // Once it has ended, and none of its changes is being written.
  bool is_over() const { return (stage_ == Stage::done || !failure_.empty()) && !is_waiting_; }

  // These are for a run that is over.
  Result<std::string> answer() const;
  // Whether the history had no plan for it.
  bool was_impossible() const { return was_impossible_; }
  // Null unless the log has some of its changes.
  const Rollback* logged_rollback() const { return has_written_ ? &tag_.rollback : nullptr; }
  std::string news() const;

 private:
  enum class Stage : uint8_t { asked, planning, changing, ending, done };

  library::Reply<RollbackPlan> ask(MapHistory& history, const std::string& map_name) const;
  void adopt(Result<RollbackPlan> plan);
  std::string describe_work() const;

  SessionId session_;
  library::Author author_;
  Request request_;

  Stage stage_ = Stage::asked;
  bool is_waiting_ = true;  // for the library
  bool has_written_ = false;
  bool was_impossible_ = false;
  std::string failure_;

  library::Reply<RollbackPlan> plan_;
  std::optional<Transition> transition_;
  RollbackTag tag_;
  std::string remark_;
};

}  // namespace qek::host
