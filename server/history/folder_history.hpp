#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include "server/history/log_chain.hpp"
#include "server/host/editing/map_history.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::history {

// An index holds a copy of the map, so one that nobody has asked for this long is dropped.
inline constexpr std::chrono::minutes kIdleIndexLife{5};

// The history of the maps in one maps folder. It has no thread and no index until it is first
// asked. Destroying it abandons what it is working out.
class FolderHistory final : public host::MapHistory {
 public:
  explicit FolderHistory(std::unique_ptr<store::LogFiles> files);
  explicit FolderHistory(store::Path folder)
      : FolderHistory(store::logs_in_folder(std::move(folder))) {}
  ~FolderHistory() override { is_stopping_ = true; }
  FolderHistory(const FolderHistory&) = delete;
  FolderHistory& operator=(const FolderHistory&) = delete;

  library::Reply<std::optional<host::LastChange>> blame(std::string map, IVec3 point) override;
  library::Reply<host::RollbackPlan> plan_rollback(std::string map, host::RollbackJob job) override;
  library::Reply<host::RollbackPlan> plan_reversal(std::string map, std::optional<uint64_t> id,
                                                   RollbackDirection direction) override;

 private:
  using Time = std::chrono::steady_clock::time_point;

  // These run on the worker.
  Result<const LogChain*> indexed(const std::string& map);
  Result<const LogChain*> replayable(const std::string& map);
  std::optional<Time> drop_idle_index();

  const std::unique_ptr<store::LogFiles> files_;
  std::atomic<bool> is_stopping_ = false;
  std::optional<LogChain> chain_;  // of the map that was last asked about
  Time last_use_;
  store::ThreadWorker worker_;  // last, so that it ends before what it uses
};

}  // namespace qek::history
