#pragma once

#include <optional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "server/bots/navigation/graph.hpp"

namespace qek::bots {

struct Waypoint {
  Vec3 position{0};
  bool needs_hop = false;    // to get here
  std::optional<Leap> leap;  // to get from here to the next
};
using Route = std::vector<Waypoint>;

// A* from the goal back to the start, a slice at a time. A leap is rehearsed only when it is the
// cheapest way left, so most never are.
class Search {
 public:
  void begin(const Spot& start, const Spot& goal);

  // Nothing if `work` ran out first; then call again. The route is empty if there is no way.
  std::optional<Route> resume(Graph& graph, WorkBudget& work);

 private:
  static constexpr int kGoal = -1;

  struct Visit {
    Approach approach;   // its cost is that of the whole way to the goal
    int onward = kGoal;  // an index into visits_
  };
  struct Candidate {
    float estimate = 0;
    int visit = 0;

    // Ties are broken here, because standard libraries break them differently.
    bool operator<(const Candidate& other) const {
      return estimate != other.estimate ? estimate > other.estimate : visit < other.visit;
    }
  };

  float& best_cost(const Spot& spot);
  void offer(const Visit& visit);
  bool is_possible(const Visit& visit, Graph& graph, WorkBudget& work) const;
  Route route_from(int first, Graph& graph, WorkBudget& work) const;

  Spot start_;
  std::vector<Visit> visits_;
  std::priority_queue<Candidate> open_;
  std::unordered_map<int, float> best_costs_;  // by Spot::id
  std::vector<Approach> approaches_;
};

}  // namespace qek::bots
