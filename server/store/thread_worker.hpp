#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "server/library/worker.hpp"

namespace qek::store {

// A worker with a thread of its own, which the first task starts. Destroying it finishes every
// task.
class ThreadWorker final : public library::Worker {
 public:
  // Work on a timer. It runs between tasks, and returns when it must run next, if it must.
  using Upkeep = std::function<std::optional<std::chrono::steady_clock::time_point>()>;

  explicit ThreadWorker(Upkeep upkeep = [] { return std::nullopt; });
  ~ThreadWorker() override;
  ThreadWorker(const ThreadWorker&) = delete;
  ThreadWorker& operator=(const ThreadWorker&) = delete;

 private:
  void post(std::function<void()> task) override;
  void work();

  Upkeep upkeep_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  bool has_started_ = false;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace qek::store
