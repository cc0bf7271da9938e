#include "server/host/editing/rollback_run.hpp"

namespace qek::host {

std::optional<RollbackRun::MarkedChange> RollbackRun::next_change(MapHistory& history,
                                                                  const std::string& map_name,
                                                                  const Map& draft,
                                                                  WorkBudget& work) {
  if (is_waiting_ || is_over()) return std::nullopt;
  if (stage_ == Stage::asked) {
    plan_ = ask(history, map_name);
    stage_ = Stage::planning;
  }
  if (stage_ == Stage::planning && library::is_ready(plan_)) adopt(plan_.get());
  if (stage_ != Stage::changing) return std::nullopt;

  std::optional<MapChange> change;
  if (transition_->is_finished()) {
    // Even a rollback that changes nothing is logged, so that its edits stay out from now on.
    stage_ = Stage::ending;
    tag_.is_end = true;
    change = Patch{};
  } else {
    change = transition_->next_change(draft, work);
  }
  if (!change) return std::nullopt;
  is_waiting_ = true;
  return MarkedChange{std::move(*change), tag_};
}

library::Reply<RollbackPlan> RollbackRun::ask(MapHistory& history,
                                              const std::string& map_name) const {
  if (const auto* job = std::get_if<RollbackJob>(&request_)) {
    return history.plan_rollback(map_name, *job);
  }
  if (const auto* step = std::get_if<RollbackStep>(&request_)) {
    return history.plan_reversal(map_name, step->id, step->direction);
  }
  return history.plan_reversal(map_name, std::nullopt, RollbackDirection::put_back);
}

void RollbackRun::adopt(Result<RollbackPlan> plan) {
  if (!plan) {
    was_impossible_ = true;
    return stop(plan.error());
  }
  tag_ = std::move(plan->tag);
  remark_ = std::move(plan->remark);
  stage_ = tag_.rollback.edits == 0 ? Stage::done : Stage::changing;
  if (stage_ == Stage::changing) transition_.emplace(std::move(plan->from), std::move(plan->to));
}

void RollbackRun::on_written() {
  is_waiting_ = false;
  has_written_ = stage_ != Stage::asked;
  if (stage_ == Stage::ending) stage_ = Stage::done;
}

void RollbackRun::on_refused(std::string_view reason) {
  is_waiting_ = false;
  stop(reason);
}

void RollbackRun::stop(std::string_view reason) {
  if (failure_.empty()) failure_ = reason;
}

std::string RollbackRun::describe_work() const {
  const Rollback& rollback = tag_.rollback;
  return concat(tag_.direction == RollbackDirection::take_out ? "took out " : "put back ",
                stage_ == Stage::done ? "" : "part of ", rollback.edits,
                rollback.edits == 1 ? " edit by " : " edits by ", isolated(rollback.name));
}

Result<std::string> RollbackRun::answer() const {
  if (stage_ == Stage::done) {
    return concat(describe_work(), has_written_ ? "" : ": they are out already", remark_);
  }
  if (was_impossible_) return fail(failure_);
  if (!has_written_) return fail("nothing was changed: ", failure_);
  return fail(describe_work(), ", and stopped: ", failure_, "; ask again to do the rest");
}

std::string RollbackRun::news() const {
  return concat(isolated(author_.name), ' ', describe_work());
}

}  // namespace qek::host
