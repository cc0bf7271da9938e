#pragma once

#include <cstdint>
#include <list>

#include "sim/tools/workbench.hpp"

namespace qek::host {

// Each identity's clipboard and undo history, which outlast a connection. Past either limit, those
// who have been idle longest lose theirs.
class Workbenches {
 public:
  static constexpr size_t kMaxCount = 128;
  static constexpr size_t kMaxBytes = 128 << 20;

  // Valid until the next call.
  Workbench& of(uint64_t identity);
  void forget(uint64_t identity);
  void forget_histories();

 private:
  struct Owned {
    uint64_t identity = 0;
    Workbench workbench;
  };
  std::list<Owned> by_last_use_;  // the latest first
};

}  // namespace qek::host
