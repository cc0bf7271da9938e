#pragma once

#include <span>
#include <vector>

#include "sim/state.hpp"

namespace qek::bots {

// Places where players have lately stood, and so can get to. Much of a large map may be scenery,
// and a search for a way there keeps every bot waiting, so after one of those the squad keeps to
// these for a while.
class Trodden {
 public:
  void watch(const State& state);
  void notice_search_given_up();

  // What the next errand should choose from. Empty if it may lead anywhere.
  std::span<const Vec3> take_choices();

 private:
  std::vector<Vec3> places_;
  size_t next_ = 0;  // to be replaced
  int searches_given_up_ = 0;
  int wary_errands_ = 0;
};

}  // namespace qek::bots
