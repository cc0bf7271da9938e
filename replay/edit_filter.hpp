#pragma once

#include <deque>
#include <map>

#include "sim/map.hpp"

namespace qek::replay {

// Follows a map's history, and keeps beside it the map as it would be without some of the changes.
//
// A patch or a spawn list holds more than its author did: an undo may bring back the cubes of a
// change that is left out, and a selection may repaint them. Only what the author did is kept.
class EditFilter {
 public:
  explicit EditFilter(const Map& base) : actual_(base), filtered_(base) {}

  // `after` is the map that the change really gave.
  void keep(uint64_t author, const MapChange& change, const Map& after);
  void leave_out(const Map& after);
  // A step holds on to its worlds. This lets go of those from before the previous call, and an undo
  // of one of them then counts as its author's own work.
  void forget_old_steps();

  const Map& map() const { return filtered_; }

  // One change that an undo may take back.
  struct Step {
    Node before;
    Node after;
    Node filtered_before;
    bool is_old = false;
  };

 private:
  Map actual_;
  Map filtered_;
  bool has_left_out_any_ = false;
  std::map<uint64_t, std::deque<Step>> steps_;  // by author, newest first
};

}  // namespace qek::replay
