#pragma once

#include <optional>
#include <vector>

#include "frontends/c/training/action.hpp"
#include "schemas/bytes.hpp"
#include "server/bots/squad.hpp"
#include "sim/tick.hpp"

namespace qek::capi {

// Who plays in each match of a batch. The learners have the ids from 1, and a bot the next.
struct Lineup {
  size_t learners = 1;
  std::optional<bots::Skill> bot;
};

// One match of a batch, which is played again and again. Its first tick puts everyone in the arena.
class Episode {
 public:
  Episode(State empty_match, const Lineup& lineup)
      : state_(std::move(empty_match)), lineup_(lineup) {}

  void start(uint64_t seed, Collider& collider);
  // One action for each learner.
  void play_tick(const Action* actions, Collider& collider);

  const State& state() const { return state_; }
  const Events& events() const { return tick_.events; }  // of the last tick
  uint32_t ticks_played() const { return state_.tick - 1; }
  Bytes recording() const;

 private:
  void rewind(State& state) const;
  std::vector<Input> arrivals() const;

  State state_;
  OpenTick tick_;
  std::vector<Command> commands_;  // everyone's, tick after tick
  uint64_t seed_ = 0;
  Lineup lineup_;
  std::optional<bots::Squad> squad_;
  std::vector<Input> bot_inputs_;  // kept for its memory
};

}  // namespace qek::capi
