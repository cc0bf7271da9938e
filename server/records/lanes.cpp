#include "server/records/lanes.hpp"

#include <algorithm>

namespace qek::records {

void Lanes::add(const std::string& lane, Job job) {
  std::unique_lock lock(mutex_);
  const bool is_working = !lanes_.empty();
  auto found = std::find_if(lanes_.begin(), lanes_.end(),
                            [&](const Lane& each) { return each.name == lane; });
  if (found == lanes_.end()) found = lanes_.insert(found, Lane{lane});
  found->jobs.push_back(std::move(job));
  lock.unlock();
  if (!is_working) worker_->run([this] { work(); });
}

void Lanes::work() {
  std::unique_lock lock(mutex_);
  while (!lanes_.empty()) {
    std::deque<Job>& jobs = lanes_.front().jobs;
    Job& job = jobs.front();  // adding to a deque moves nothing that it holds
    lock.unlock();
    const bool is_done = job();
    if (is_done) job = nullptr;  // it may hold the last of a large map, which is slow to free
    lock.lock();
    if (is_done) jobs.pop_front();
    if (jobs.empty()) {
      lanes_.pop_front();
    } else {
      lanes_.splice(lanes_.end(), lanes_, lanes_.begin());
    }
  }
}

}  // namespace qek::records
