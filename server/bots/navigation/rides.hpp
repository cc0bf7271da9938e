#pragma once

#include <map>
#include <vector>

#include "server/bots/navigation/leap.hpp"
#include "server/bots/navigation/terrain.hpp"

namespace qek::bots {

// Where the map's pads and teleports take a bot that runs into them, from each of their four sides.
// They are found by rehearsal, a few in each tick.
class Rides {
 public:
  struct Ride {
    Spot from;
    Leap leap;
  };

  // After any change to the map. Until it is rehearsed again, a ride stands if its zone does.
  void doubt(const Map& map);
  void rehearse_some(Terrain& terrain, WorkBudget& work);

  void for_each_ending_at(const Spot& to, auto&& visit) const {
    const auto [first, last] = by_landing_.equal_range(to.id());
    for (auto found = first; found != last; ++found) visit(tries_[found->second].ride);
  }

 private:
  struct Try {
    Box box;
    Column side;
    Ride ride;
    std::optional<int> landing;  // a spot's id, if it worked
  };

  void rehearse(size_t index, Terrain& terrain, WorkBudget& work);

  Zones zones_;
  std::vector<Try> tries_;
  std::multimap<int, size_t> by_landing_;
  size_t next_ = 0;
  size_t doubted_ = 0;  // how many, from next_ on and round again
};

}  // namespace qek::bots
