#pragma once

#include <functional>
#include <map>
#include <queue>

#include "server/bots/solver/abilities.hpp"
#include "server/bots/solver/guides/airspace.hpp"
#include "server/bots/solver/guides/stage_costs.hpp"

namespace qek::solver {

// Guesses at how long things take.
struct Prices {
  Abilities abilities;
  // The seconds charged for a leap that asks for twice what a plain one gives.
  float caution = 0;

  float travel(float distance) const { return distance / abilities.pace; }
  // Or a fall, if `rise` is negative.
  float climb(float rise) const;
};

// Finds the ways to one stage's goals: Dijkstra's algorithm, from the goals backwards.
class Flood {
 public:
  // The time from a point in a goal to the finish.
  using Onward = std::function<float(Vec3)>;

  Flood(const Map& map, const Airspace& airspace, const Prices& prices, int most_places);

  void add_goal(const Box& box, const Onward& onward, WorkBudget& work);
  // The flood ends a good way past the first of these that it meets.
  void add_beginning(const Box& box) { beginnings_.emplace_back(box, map_.rules.scale); }

  // Returns true once it has ended.
  bool spread(WorkBudget& work);
  StageCosts take_costs() { return std::move(costs_); }

 private:
  static constexpr int kPlacesPerTick = 8;  // looked at in about the time of a simulated tick

  void offer(Place place, const Way& way);
  void settle(Place place, const Way& way, WorkBudget& work);
  void offer_steps(Place place, const Way& way);
  void offer_leaps(Place place, const Way& way, const Extent* goal);
  void offer_leaps_along(Place place, const Way& way, Vec3 outward);
  void note_if_beginning(const Span& span, const Way& way);

  const Map& map_;
  const Airspace& airspace_;
  Prices prices_;
  int most_places_;
  StageCosts costs_;
  std::multimap<int, const Zone*> rides_;  // pads and teleports, by the span that they lead to
  std::vector<Extent> beginnings_;
  using Entry = std::pair<float, int>;  // seconds, and a place's id
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  float least_seconds_ = Way::kUnknown;
  float most_seconds_ = Way::kUnknown;
  int64_t looked_at_ = 0;
};

}  // namespace qek::solver
