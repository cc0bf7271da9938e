#pragma once

#include <memory>
#include <vector>

#include "replay/recorder.hpp"

// Recordings are made only when they are asked for, by playing the inputs again.
namespace qek::capi {

class RecordedRerun {
 public:
  explicit RecordedRerun(const State& start);
  void step(std::span<const Input> inputs);
  Bytes file() const { return recorder_.file(state_); }

 private:
  State state_;
  Collider collider_;
  replay::MemoryRecorder recorder_;
};

// Every tick's inputs since a start. Copies share their common past, so one costs no more with age.
class InputHistory {
 public:
  explicit InputHistory(State start) : start_(std::make_shared<const State>(std::move(start))) {}

  // A tick's commands follow its other inputs.
  void add_tick(std::vector<Input> others, std::vector<Act> acts);
  Bytes recording() const;

 private:
  struct Tick {
    ~Tick();
    std::shared_ptr<const Tick> previous;
    std::vector<Input> others;
    std::vector<Act> acts;  // apart, because an Input is as large as a map's settings
  };

  std::shared_ptr<const State> start_;
  std::shared_ptr<const Tick> latest_;
};

}  // namespace qek::capi
