#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/map.hpp"

namespace qek {

inline constexpr size_t kMaxHistorySteps = 500;
inline constexpr size_t kMaxHistoryBytes = 16
                                           << 20;  // as .cmap bytes; the newest step always stays

// A stack of changes to a map, each of which can be reverted later, after other people's.
class History {
 public:
  size_t size() const { return steps_.size(); }
  size_t bytes() const { return bytes_; }

  // Remembers only what differs, and nothing if the world and the spawn points are the same.
  void push(const Map& before, const Map& after);
  void pop();

  // `map` without the newest step. What has changed again since that step stays as it is.
  Map reverted(Map map, WorkBudget& work) const;

 private:
  struct Step;
  std::vector<std::shared_ptr<const Step>> steps_;
  size_t bytes_ = 0;
};

}  // namespace qek
