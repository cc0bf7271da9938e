#include "frontends/c/match/recording.hpp"

namespace qek::capi {

RecordedRerun::RecordedRerun(const State& start)
    : state_(start), recorder_(start, {.source = "library"}) {}

void RecordedRerun::step(std::span<const Input> inputs) {
  const Events events = step_in_place(state_, inputs, collider_);
  recorder_.record(inputs, events, state_);
}

// Left to itself, freeing a long history would recurse once for each tick.
InputHistory::Tick::~Tick() {
  std::shared_ptr<const Tick> earlier = std::move(previous);
  while (earlier.use_count() == 1) earlier = std::shared_ptr(earlier->previous);
}

void InputHistory::add_tick(std::vector<Input> others, std::vector<Act> acts) {
  const auto tick = std::make_shared<Tick>();
  tick->previous = std::move(latest_);
  tick->others = std::move(others);
  tick->acts = std::move(acts);
  latest_ = tick;
}

Bytes InputHistory::recording() const {
  std::vector<const Tick*> ticks;
  for (const Tick* tick = latest_.get(); tick != nullptr; tick = tick->previous.get()) {
    ticks.push_back(tick);
  }
  RecordedRerun rerun(*start_);
  for (; !ticks.empty(); ticks.pop_back()) {
    std::vector<Input> inputs = ticks.back()->others;
    inputs.insert(inputs.end(), ticks.back()->acts.begin(), ticks.back()->acts.end());
    rerun.step(inputs);
  }
  return rerun.file();
}

}  // namespace qek::capi
