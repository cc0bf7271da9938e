#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/map.hpp"

namespace qek {

inline constexpr size_t kMaxHistorySteps = 500;
// As .cmap bytes. The newest step stays, however large it is.
inline constexpr size_t kMaxHistoryBytes = 16 << 20;

// A stack of changes to a map, each of which can be reverted later, after other people's.
class History {
 public:
  size_t size() const { return steps_ ? steps_->size() : 0; }
  size_t bytes() const { return bytes_; }

  // Remembers only what differs, and nothing if the world, spawns and zones are the same.
  void push(const Map& before, const Map& after);
  // Stands for a rollback, which the host works out from the edit log. `reverted` does nothing for
  // it.
  void push_rollback(uint64_t id);
  void pop();
  // Nothing if the newest step is not a rollback.
  std::optional<uint64_t> newest_rollback() const;

  struct Reverted {
    Map map;
    bool is_whole = true;
    int64_t visited = 0;  // nodes
  };
  // `map` without the newest step. What has changed again since that step stays as it is. A step
  // too large for one live edit, such as the deletion of a whole map, is reverted a part at a time.
  Reverted reverted(Map map) const;

 private:
  struct Step;
  using Steps = std::vector<std::shared_ptr<const Step>>;
  void push(Step step);

  std::shared_ptr<const Steps> steps_;  // shared, since a history is copied for every edit
  size_t bytes_ = 0;
};

}  // namespace qek
