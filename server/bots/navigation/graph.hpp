#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "server/bots/navigation/rides.hpp"

namespace qek::bots {

// Walking covers steps, slopes and drops. A hop is a jump onto the next column. A ride is by a pad
// or a teleport.
enum class Move : uint8_t { walk, hop, leap, ride };

// A way to reach a spot.
struct Approach {
  Spot from;
  Move move = Move::walk;
  float cost = 0;  // in units of level walking
};

// How the terrain's spots connect. It answers backwards, from a spot to those that lead there,
// because a ledge can tell where to leap at it from, and open floor cannot tell where to leap to.
class Graph {
 public:
  // Returns whether routes found before may now be wrong.
  bool update(const Map& map);
  Terrain& terrain() { return terrain_; }
  void rehearse_rides(WorkBudget& work) { rides_.rehearse_some(terrain_, work); }

  // The list is incomplete if `work` ends up exceeded. Its leaps are only plausible: see
  // leap_between.
  void list_approaches(const Spot& to, std::vector<Approach>& approaches, WorkBudget& work);

  // Rehearses a plausible leap, and remembers the outcome until the world changes near it.
  std::optional<Leap> leap_between(const Spot& from, const Spot& to, WorkBudget& work);
  std::optional<Leap> ride_between(const Spot& from, const Spot& to) const;

 private:
  struct Rehearsal {
    uint32_t revision = 0;
    std::optional<Leap> leap;
  };

  void list_steps(const Spot& to, Column step, std::vector<Approach>& approaches, WorkBudget& work);
  void list_leaps(const Spot& to, Column outward, std::vector<Approach>& approaches,
                  WorkBudget& work);

  Terrain terrain_;
  Rides rides_;
  Athletics athletics_{Rules{}};
  std::unordered_map<int64_t, Rehearsal> rehearsals_;
};

}  // namespace qek::bots
