#include "frontends/c/training/batch.hpp"

#include "frontends/c/training/observation.hpp"

namespace qek::capi {

Batch::Batch(const State& empty_match, BatchOptions options)
    : options_(std::move(options)),
      depth_directions_(depth_directions(options_.rays)),
      observation_size_(
          Observation::kOwnSize + options_.rays +
          std::visit([](const auto& task) { return task.kObservationSize; }, options_.task)),
      matches_(options_.matches, {Episode(empty_match, options_.lineup)}) {}

// Plays a step, or starts an episode if the last has ended.
void Batch::advance(const auto& task, size_t index, std::span<const Action> actions,
                    const qek_batch_arrays& arrays) {
  Slot& match = matches_[index];
  const size_t first_row = index * learners();
  Episode& episode = match.episode;
  const State& state = episode.state();
  const bool starts = match.has_ended;
  bool is_over = false;
  bool is_out_of_time = false;
  if (starts) episode.start(match.seeds.next(), collider_);
  for (uint32_t tick = 0; !starts && tick < options_.ticks_per_step; ++tick) {
    episode.play_tick(&actions[first_row], collider_);
    is_over = task.is_over(state);
    is_out_of_time = !is_over && episode.ticks_played() >= options_.max_ticks;
    if (is_over || is_out_of_time) break;
  }
  match.has_ended = is_over || is_out_of_time;

  for (size_t learner = 0; learner < learners(); ++learner) {
    const size_t row = first_row + learner;
    const Player& self = state.players[learner];
    const float score = task.score(state, self);
    const float earlier_score = std::exchange(match.scores[learner], score);
    arrays.rewards[row] = starts ? 0 : score - earlier_score;
    arrays.terminated[row] = is_over;
    arrays.truncated[row] = is_out_of_time;

    Observation observation(arrays.observations + row * observation_size_, self, state.map.rules);
    task.observe(state, self, observation);
    observation.add_depths(depth_directions_, collider_);
    QEK_ASSERT(observation.end() == arrays.observations + (row + 1) * observation_size_);
  }
}

void Batch::reset(uint64_t seed, const qek_batch_arrays& arrays) {
  for (Slot& match : matches_) {
    match.seeds = {seed++};
    match.has_ended = true;
  }
  step({}, arrays);
}

void Batch::step(std::span<const Action> actions, const qek_batch_arrays& arrays) {
  const auto advance_all = [&](const auto& task) {
    for (size_t index = 0; index < matches_.size(); ++index) {
      advance(task, index, actions, arrays);
    }
  };
  std::visit(advance_all, options_.task);
}

}  // namespace qek::capi
