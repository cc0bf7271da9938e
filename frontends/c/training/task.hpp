#pragma once

#include <variant>
#include <vector>

#include "schemas/result.hpp"
#include "sim/state.hpp"

// What a learner is after, and what it is shown of that. docs/learning.md lists the numbers.
namespace qek::capi {

class Observation;

// A step's reward is the change in `score`.
struct Course {
  static constexpr size_t kObservationSize = 4;
  static Result<Course> on(const Map& map);

  float score(const State& state, const Player& self) const;
  static bool is_over(const State& state);
  void observe(const State& state, const Player& self, Observation& observation) const;

  std::vector<Vec3> goals;     // the middles of the checkpoints, and then of the finish
  std::vector<float> lengths;  // from each goal, through those after it
};

// Between players 1 and 2.
struct Duel {
  static constexpr size_t kObservationSize = 15;
  static Result<Duel> on(const Map& map);

  static float score(const State& state, const Player& self);
  static bool is_over(const State& state);
  static void observe(const State& state, const Player& self, Observation& observation);
};

using Task = std::variant<Course, Duel>;

}  // namespace qek::capi
