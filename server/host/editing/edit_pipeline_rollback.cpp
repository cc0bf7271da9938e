// The part of EditPipeline that carries out a RollbackRun.

#include <algorithm>

#include "server/host/editing/edit_pipeline.hpp"

namespace qek::host {

static_assert(Transition::kMostNodesPerChange <= budget::kRoomNodesPerTick);

int64_t EditPipeline::begin(const ClientJob& from, const RollbackJob& job) {
  begin_rollback(from, job);
  return 0;
}

int64_t EditPipeline::begin(const ClientJob& from, const UndoRollbackJob& job) {
  begin_rollback(from, job);
  return 0;
}

std::optional<RollbackStep> EditPipeline::rollback_step_for(const EditJob& edit,
                                                            const Workbench& workbench) {
  const bool is_undo = std::holds_alternative<Undo>(edit.request);
  if (!is_undo && !std::holds_alternative<Redo>(edit.request)) return std::nullopt;
  const auto id = (is_undo ? workbench.undo_history() : workbench.redo_history()).newest_rollback();
  if (!id) return std::nullopt;
  return RollbackStep{*id, is_undo ? RollbackDirection::put_back : RollbackDirection::take_out,
                      edit.sequence};
}

void EditPipeline::begin_rollback(const ClientJob& from, RollbackRun::Request request) {
  if (match_.options().history == nullptr) return refuse(from.session, from.job, kNoHistory);
  if (rollback_) return refuse(from.session, from.job, "another rollback is under way");
  // By the clock, since a match with nobody in it stands still between a shell's commands.
  if (!rollbacks_.allows(match_.clock())) {
    return refuse(from.session, from.job, "too many rollbacks; try again in a few seconds");
  }
  jobs_.hold(from.session);
  rollback_.emplace(from.session, from.author, std::move(request));
  pending_.emplace_back(PendingEdit{.batch = batch_, .is_of_rollback = true});
}

int64_t EditPipeline::continue_rollback() {
  // During a switch, nobody knows whether the map is still the one that it was planned for.
  if (!rollback_ || is_switching_) return 0;
  WorkBudget work;
  const std::optional<RollbackRun::MarkedChange> next =
      rollback_->next_change(*match_.options().history, match_.state().map_name, draft_, work);
  if (next) {
    PendingEdit edit{.session = rollback_->session(),
                     .author = rollback_->author(),
                     .batch = batch_,
                     .is_of_rollback = true};
    if (const auto refusal = draft_change(edit, next->change, next->tag)) {
      rollback_->on_refused(describe(*refusal));
    } else {
      work.visited = std::max(work.visited, edit.drafted->work);
      pending_.emplace_back(std::move(edit));
    }
  }
  nodes_.charge(match_.seconds(), static_cast<double>(work.visited));
  return work.visited;
}

void EditPipeline::finish_for_rollback(PendingEdit& edit) {
  if (edit.drafted && edit.batch != batch_) return rollback_->on_refused(failure_);
  rollback_->on_written();
  if (!edit.drafted || edit.drafted->change == MapChange(Patch{})) return;
  must_fit_bots_ = must_fit_bots_ || std::holds_alternative<SetBots>(edit.drafted->change);
  publish(edit, *edit.drafted);
}

void EditPipeline::end_rollback_if_over() {
  if (!rollback_ || !rollback_->is_over()) return;
  const RollbackRun run = *std::exchange(rollback_, std::nullopt);
  jobs_.release(run.session());
  const Result<std::string> outcome = run.answer();
  note_in_undo_history(run);

  const Session* asker = match_.session_with(run.session());
  const auto* step = std::get_if<RollbackStep>(&run.request());
  if (step != nullptr && !outcome) {
    refuse_edit(run.session(), step->sequence, outcome.error());
  } else {
    if (step != nullptr && step->sequence != 0 && asker != nullptr) {
      asker->send(wire::EditAnswer{step->sequence});
    }
    answer(run.session(), outcome);
  }
  if (run.logged_rollback() == nullptr) return;
  match_.log(run.news());
  match_.send_to_extended(wire::Notice{wire::NoticeKind::news, kNobody, run.news()}, asker);
}

void EditPipeline::note_in_undo_history(const RollbackRun& run) {
  const Rollback* logged = run.logged_rollback();
  const auto* step = std::get_if<RollbackStep>(&run.request());
  const auto workbench = [&]() -> Workbench& { return workbenches_.of(run.author().identity); };
  if (std::holds_alternative<RollbackJob>(run.request())) {
    if (logged != nullptr) workbench().commit_rollback(logged->id);
  } else if (step == nullptr) {
    if (run.answer()) workbench().commit_rollback_undone(logged->id);
  } else if (run.answer() || run.was_impossible()) {
    // A step that can never be reversed must not block those behind it.
    if (step->direction == RollbackDirection::put_back) {
      workbench().commit_rollback_undone(step->id);
    } else {
      workbench().commit_rollback_redone(step->id);
    }
  }
}

}  // namespace qek::host
