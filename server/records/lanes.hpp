#pragma once

#include <deque>
#include <list>
#include <mutex>
#include <string>

#include "server/library/worker.hpp"

namespace qek::records {

// Shares one worker among queues of jobs. A lane's jobs are done in order, and the lanes take turns
// by the step, so a long job holds up only its own. Any thread may add one.
class Lanes {
 public:
  using Job = std::function<bool()>;  // takes one step, and says whether that was its last

  explicit Lanes(std::unique_ptr<library::Worker> worker) : worker_(std::move(worker)) {}

  void add(const std::string& lane, Job job);

 private:
  struct Lane {
    std::string name;
    std::deque<Job> jobs;  // never empty
  };

  void work();

  std::mutex mutex_;
  std::list<Lane> lanes_;                    // the first has its turn
  std::unique_ptr<library::Worker> worker_;  // last, so that it finishes every job first
};

}  // namespace qek::records
