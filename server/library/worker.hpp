#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace qek::library {

// Runs tasks one at a time, in the order given.
class Worker {
 public:
  virtual ~Worker() = default;

  template <class Task>
  auto run(Task task) -> std::future<decltype(task())> {
    // A std::function must be able to copy what it holds.
    auto shared = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
    auto result = shared->get_future();
    post([shared] { (*shared)(); });
    return result;
  }

 private:
  virtual void post(std::function<void()> task) = 0;
};

// Runs each at once, on the caller's thread.
class InlineWorker final : public Worker {
 private:
  void post(std::function<void()> task) override { task(); }
};

template <class T>
bool is_ready(const std::future<T>& future) {
  return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace qek::library
