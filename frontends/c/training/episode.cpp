#include "frontends/c/training/episode.hpp"

#include "frontends/c/match/recording.hpp"

namespace qek::capi {

// Nothing changes the map, so it stays.
void Episode::rewind(State& state) const {
  state = {.random = {seed_}, .map_name = std::move(state.map_name), .map = std::move(state.map)};
}

std::vector<Input> Episode::arrivals() const {
  std::vector<Input> inputs;
  const auto last = static_cast<PlayerId>(lineup_.learners + (lineup_.bot ? 1 : 0));
  for (PlayerId id = 1; id <= last; ++id) {
    const bool is_bot = id > lineup_.learners;
    inputs.emplace_back(
        Join{id, is_bot ? std::string(bots::bot_name(0)) : concat("learner ", id), is_bot});
    inputs.emplace_back(Spawn{id});
  }
  return inputs;
}

void Episode::start(uint64_t seed, Collider& collider) {
  seed_ = seed;
  rewind(state_);
  commands_.clear();
  tick_.reopen();
  for (const Input& input : arrivals()) apply_input(state_, input, tick_, collider);
  end_tick(state_, tick_, collider);
  if (!lineup_.bot) return;
  // A copy, unlike a move, keeps the bots' collider warm.
  const bots::Squad fresh(seed);
  squad_ = fresh;
  squad_->add(state_.players.back().id, *lineup_.bot);
}

void Episode::play_tick(const Action* actions, Collider& collider) {
  bot_inputs_.clear();
  if (squad_) squad_->think(state_, tick_.events, bot_inputs_);
  tick_.reopen();
  for (size_t index = 0; index < state_.players.size(); ++index) {
    Player& player = state_.players[index];
    const Command command = player.is_bot ? std::get<Act>(bot_inputs_.front()).command
                                          : command_for(actions[index], player.aim);
    commands_.push_back(command);
    run_command(state_, player, command, tick_.events, collider);
  }
  end_tick(state_, tick_, collider);
}

Bytes Episode::recording() const {
  State start = state_;
  rewind(start);
  RecordedRerun rerun(start);
  rerun.step(arrivals());
  for (auto command = commands_.begin(); command != commands_.end();) {
    std::vector<Input> acts;
    for (const Player& player : state_.players) acts.emplace_back(Act{player.id, *command++});
    rerun.step(acts);
  }
  return rerun.file();
}

}  // namespace qek::capi
