#include "frontends/c/training/task.hpp"

#include <algorithm>

#include "frontends/c/training/observation.hpp"

namespace qek::capi {
namespace {

constexpr float kFinishReward = 10;
constexpr float kCheckpointReward = 1;
constexpr float kUnitsPerReward = 100;

Vec3 middle_of(const Box& box) { return Vec3(box.min + box.max) / 2.0F; }

const Player& opponent_of(const State& state, const Player& self) {
  return state.players[self.id == 1 ? 1 : 0];
}

// With no respawn delay, the dead are back within the tick.
float share_of_health(const Player& player) {
  return player.deaths > 0 ? 0 : static_cast<float>(player.health) / kFullHealth;
}

}  // namespace

Result<Course> Course::on(const Map& map) {
  const auto is_finish = [](const Zone& zone) { return zone.kind == ZoneKind::finish; };
  const auto finish = std::find_if(map.zones.begin(), map.zones.end(), is_finish);
  if (!map.zones.has_start() || finish == map.zones.end()) {
    return fail("the map is not a course: it needs a start and a finish");
  }
  Course course;
  for (const Box& checkpoint : map.zones.checkpoints())
    course.goals.push_back(middle_of(checkpoint));
  course.goals.push_back(middle_of(finish->box));
  course.lengths.resize(course.goals.size());
  for (size_t goal = course.goals.size() - 1; goal > 0; --goal) {
    course.lengths[goal - 1] =
        course.lengths[goal] + glm::distance(course.goals[goal - 1], course.goals[goal]);
  }
  return course;
}

float Course::score(const State& /*state*/, const Player& self) const {
  const size_t passed = self.run.splits.size();
  const float for_checkpoints = kCheckpointReward * static_cast<float>(passed);
  if (self.run.phase == RunPhase::finished) return for_checkpoints + kFinishReward;
  const float way_left = glm::distance(self.body.position, goals[passed]) + lengths[passed];
  return for_checkpoints - way_left / kUnitsPerReward;
}

bool Course::is_over(const State& state) {
  const Player& runner = state.players.front();
  return runner.run.phase == RunPhase::finished || state.round.is_over();
}

void Course::observe(const State& /*state*/, const Player& self, Observation& observation) const {
  const size_t passed = self.run.splits.size();
  observation.add_place(goals[passed]);
  observation.add(static_cast<float>(passed) / static_cast<float>(goals.size()));
}

Result<Duel> Duel::on(const Map& map) {
  if (map.rules.pvp == 0) return fail("nobody can be hurt on this map, whose rule pvp is 0");
  return Duel{};
}

float Duel::score(const State& state, const Player& self) {
  return share_of_health(self) - share_of_health(opponent_of(state, self));
}

bool Duel::is_over(const State& state) {
  return state.players[0].deaths > 0 || state.players[1].deaths > 0 || state.round.is_over();
}

void Duel::observe(const State& state, const Player& self, Observation& observation) {
  const Player& opponent = opponent_of(state, self);
  observation.add(share_of_health(self));
  observation.add(share_of_health(opponent));
  observation.add_place(opponent.body.position);
  observation.add_velocity(opponent.body.velocity);

  const auto is_nearer = [&](const Rocket& a, const Rocket& b) {
    return length_squared(a.position() - self.body.position) <
           length_squared(b.position() - self.body.position);
  };
  const auto nearest =
      std::min_element(opponent.rockets.begin(), opponent.rockets.end(), is_nearer);
  const bool is_flying = nearest != opponent.rockets.end();
  observation.add(is_flying ? 1 : 0);
  observation.add_place(is_flying ? nearest->position() : self.body.position);
  observation.add_velocity(is_flying ? nearest->direction * nearest->speed : Vec3(0));
}

}  // namespace qek::capi
