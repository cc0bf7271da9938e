#include "server/store/thread_worker.hpp"

namespace qek::store {

ThreadWorker::ThreadWorker(Upkeep upkeep) : upkeep_(std::move(upkeep)) {}

ThreadWorker::~ThreadWorker() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void ThreadWorker::post(std::function<void()> task) {
  {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    if (!std::exchange(has_started_, true)) thread_ = std::thread([this] { work(); });
  }
  wake_.notify_one();
}

void ThreadWorker::work() {
  const auto is_wanted = [this] { return is_stopping_ || !tasks_.empty(); };
  while (true) {
    const auto upkeep_due = upkeep_();
    std::unique_lock lock(mutex_);
    if (upkeep_due) {
      wake_.wait_until(lock, *upkeep_due, is_wanted);
    } else {
      wake_.wait(lock, is_wanted);
    }
    if (tasks_.empty() && is_stopping_) return;
    if (tasks_.empty()) continue;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace qek::store
