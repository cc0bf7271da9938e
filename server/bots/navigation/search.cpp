#include "server/bots/navigation/search.hpp"

#include <algorithm>
#include <limits>

namespace qek::bots {
namespace {

constexpr float kUnreached = std::numeric_limits<float>::max();
constexpr float kSettled = -1;
constexpr float kGreed = 1.3F;  // trades slightly longer routes for a much smaller search

}  // namespace

void Search::begin(const Spot& start, const Spot& goal) {
  best_costs_.clear();
  visits_.clear();
  open_ = {};
  start_ = start;
  offer({{goal}});
}

float& Search::best_cost(const Spot& spot) {
  return best_costs_.try_emplace(spot.id(), kUnreached).first->second;
}

void Search::offer(const Visit& visit) {
  const Approach& approach = visit.approach;
  float& best = best_cost(approach.from);
  if (approach.cost >= best) return;
  if (approach.move != Move::leap) best = approach.cost;  // a leap may yet fail its rehearsal
  const Vec3 offset = approach.from.position() - start_.position();
  const float remaining = glm::length(horizontal(offset)) + std::max(offset.y, 0.0F);
  open_.push({approach.cost + kGreed * remaining, static_cast<int>(visits_.size())});
  visits_.push_back(visit);
}

bool Search::is_possible(const Visit& visit, Graph& graph, WorkBudget& work) const {
  return visit.approach.move != Move::leap ||
         graph.leap_between(visit.approach.from, visits_[visit.onward].approach.from, work);
}

std::optional<Route> Search::resume(Graph& graph, WorkBudget& work) {
  while (!open_.empty()) {
    if (!work.visit()) return std::nullopt;
    const int index = open_.top().visit;
    const Visit visit = visits_[index];
    const Spot& spot = visit.approach.from;
    if (best_cost(spot) == kSettled || !is_possible(visit, graph, work)) {
      open_.pop();
      continue;
    }
    if (spot.id() == start_.id()) return route_from(index, graph, work);

    graph.list_approaches(spot, approaches_, work);
    if (work.exceeded()) return std::nullopt;
    open_.pop();
    best_cost(spot) = kSettled;
    for (Approach approach : approaches_) {
      approach.cost += visit.approach.cost;
      offer({approach, index});
    }
  }
  return Route{};
}

Route Search::route_from(int first, Graph& graph, WorkBudget& work) const {
  Route route;
  bool needs_hop = false;
  for (int index = first; index != kGoal; index = visits_[index].onward) {
    const Approach& approach = visits_[index].approach;
    route.push_back({approach.from.position(), needs_hop});
    needs_hop = approach.move == Move::hop;
    if (approach.move < Move::leap) continue;
    const Spot& ledge = visits_[visits_[index].onward].approach.from;
    route.back().leap = approach.move == Move::ride
                            ? graph.ride_between(approach.from, ledge)
                            : graph.leap_between(approach.from, ledge, work);
  }
  return route;
}

}  // namespace qek::bots
