#include "server/host/editing/workbenches.hpp"

#include <algorithm>

namespace qek::host {

Workbench& Workbenches::of(uint64_t identity) {
  const auto found = std::find_if(by_last_use_.begin(), by_last_use_.end(),
                                  [&](const Owned& owned) { return owned.identity == identity; });
  if (found == by_last_use_.end()) {
    by_last_use_.push_front({identity});
  } else {
    by_last_use_.splice(by_last_use_.begin(), by_last_use_, found);
  }
  size_t bytes = 0;
  for (const Owned& owned : by_last_use_) bytes += owned.workbench.bytes();
  while (by_last_use_.size() > kMaxCount || (bytes > kMaxBytes && by_last_use_.size() > 1)) {
    bytes -= by_last_use_.back().workbench.bytes();
    by_last_use_.pop_back();
  }
  return by_last_use_.front().workbench;
}

void Workbenches::forget(uint64_t identity) {
  by_last_use_.remove_if([&](const Owned& owned) { return owned.identity == identity; });
}

void Workbenches::forget_histories() {
  for (Owned& owned : by_last_use_) owned.workbench.forget_history();
}

}  // namespace qek::host
