#pragma once

#include <optional>

#include "sim/map.hpp"

namespace qek {

// Does to a map what turns `from` into `to`, one live edit at a time, while other people go on
// changing it. A cell, a slope, a spawn, a zone or a setting that is no longer as in `from` stays.
class Transition {
 public:
  // Looking for a patch and applying it each take at most this many nodes.
  static constexpr int64_t kMostNodesPerChange = 8192;

  Transition(Map from, Map to);

  bool is_finished() const;
  // Nothing if the part that it looked at needs no change. The caller applies each change before it
  // asks for the next. The settings come first, since they are quick.
  std::optional<MapChange> next_change(const Map& now, WorkBudget& work);

 private:
  std::optional<MapChange> setting_change(size_t setting, const Map& now) const;
  std::optional<MapChange> next_patch(const Node& world, WorkBudget& work);

  Map from_;  // with the patches so far
  Map to_;
  size_t next_setting_ = 0;
  uint32_t next_cell_ = 0;  // in the order in which the octree lists them
  // Between two large worlds, a first pass takes only the parts that shrink, so that the map never
  // passes its limit on the way.
  bool is_shrinking_;
};

// `now` with the settings that a transition would give it.
Map with_settings_changed(Map now, Map from, Map to);

// Carries out a whole transition at once. It stops at a change that is refused.
std::optional<Refusal> apply_transition(Map& now, Map from, Map to);

}  // namespace qek
