#pragma once

#include <functional>

#include "replay/recorder.hpp"

// A match that is played straight through `step`, and recorded. Link qek::replay.
namespace qek::test {

class Take {
 public:
  explicit Take(State start, std::string source = "test")
      : state(start), recorder_(std::move(start), {.source = std::move(source)}) {}

  State state;
  Events events;  // of the last tick
  // Runs between `step` and the recorder, as a bug in the recording build would.
  std::function<void(State&)> meddle;

  void play(const std::vector<Input>& inputs) {
    Stepped stepped = step(std::move(state), inputs);
    state = std::move(stepped.state);
    events = std::move(stepped.events);
    if (meddle) meddle(state);
    recorder_.record(inputs, events, state);
  }

  Bytes file() const { return recorder_.file(state); }

 private:
  replay::MemoryRecorder recorder_;
};

// Appends a command for each player. They run, jump, turn and shoot downwards, the same way for the
// same tick, and change their keys three times a second.
inline void add_wandering(const State& state, std::vector<Input>& inputs) {
  constexpr uint16_t kOnFoot = 0xFF & ~button::kEditing;
  for (const Player& player : state.players) {
    Random random{uint64_t{state.tick} / 20 << 8 | player.id};
    const Aim aim{static_cast<uint16_t>(player.aim.yaw + random.below(1200) - 600),
                  static_cast<int16_t>(-static_cast<int>(random.below(kQuarterTurn)))};
    inputs.emplace_back(Act{player.id, {aim, static_cast<uint16_t>(random.next() & kOnFoot)}});
  }
}

}  // namespace qek::test
