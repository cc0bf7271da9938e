#include "server/history/folder_history.hpp"

#include "server/history/plans.hpp"

namespace qek::history {

FolderHistory::FolderHistory(std::unique_ptr<store::LogFiles> files)
    : files_(std::move(files)), worker_([this] { return drop_idle_index(); }) {}

library::Reply<std::optional<host::LastChange>> FolderHistory::blame(std::string map, IVec3 point) {
  return worker_.run([this, map = std::move(map), point] {
    return indexed(map).map([&](const LogChain* chain) { return chain->blame(point); });
  });
}

library::Reply<host::RollbackPlan> FolderHistory::plan_rollback(std::string map,
                                                                host::RollbackJob job) {
  return worker_.run([this, map = std::move(map), job = std::move(job)] {
    return replayable(map).and_then(
        [&](const LogChain* chain) { return history::plan_rollback(*chain, job); });
  });
}

library::Reply<host::RollbackPlan> FolderHistory::plan_reversal(std::string map,
                                                                std::optional<uint64_t> id,
                                                                RollbackDirection direction) {
  return worker_.run([this, map = std::move(map), id, direction] {
    return replayable(map).and_then(
        [&](const LogChain* chain) { return history::plan_reversal(*chain, id, direction); });
  });
}

Result<const LogChain*> FolderHistory::indexed(const std::string& map) {
  if (is_stopping_) return fail("the room is closing");
  if (!chain_ || chain_->map_name() != map || !chain_->catch_up()) {
    chain_.reset();
    Result<LogChain> read = LogChain::read(*files_, map, is_stopping_);
    if (!read) return fail("the edit log cannot be read: ", read.error());
    chain_ = std::move(*read);
  }
  last_use_ = std::chrono::steady_clock::now();
  return &*chain_;
}

Result<const LogChain*> FolderHistory::replayable(const std::string& map) {
  if (chain_ && !chain_->has_all_files()) chain_.reset();
  return indexed(map);
}

std::optional<FolderHistory::Time> FolderHistory::drop_idle_index() {
  const Time due = last_use_ + kIdleIndexLife;
  if (std::chrono::steady_clock::now() >= due) chain_.reset();
  return chain_ ? std::optional(due) : std::nullopt;
}

}  // namespace qek::history
