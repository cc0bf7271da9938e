#pragma once

#include <memory>

#include "replay/difference.hpp"
#include "replay/trace.hpp"

namespace qek::replay {

// One side of a comparison, a recording or a trace, in rising order of tick.
class Timeline {
 public:
  virtual ~Timeline() = default;
  // It starts at its first tick. False at the end.
  virtual Result<bool> advance() = 0;

  virtual uint32_t tick() const = 0;
  virtual uint32_t hash() const = 0;  // a short_hash
  // Nothing where they are unknown: inputs and events at a recording's start, and the state at a
  // tick that this build does not reproduce.
  virtual std::optional<Value> inputs() const = 0;
  virtual std::optional<Value> events() const = 0;
  virtual std::optional<Value> state() const = 0;
  virtual PlayerFilter players() const = 0;
  // Whether the hash can stand in for the state. A trace is text, which anyone may have edited.
  virtual bool is_checksummed() const = 0;
  // What went on inside the tick, which only some traces hold.
  virtual std::optional<Value> operations() const { return std::nullopt; }
};

std::unique_ptr<Timeline> recording_timeline(Replayer replayer);

struct Divergence {
  enum class Cause : uint8_t {
    start,       // they differ at the first tick that they share
    inputs,      // the simulation was given something else
    simulation,  // the same state and inputs led to different states
  };

  uint32_t tick = 0;
  Cause cause = Cause::simulation;
  Differences in_inputs;
  // The first tick, from that one on, at which both states are known and differ.
  std::optional<uint32_t> state_tick;
  Differences in_state;
};

struct Comparison {
  uint32_t first_tick = 0;  // of those compared
  uint32_t last_tick = 0;
  std::optional<Divergence> divergence;
};

// Compares the ticks that both have. Having none in common is an error.
Result<Comparison> compare(Timeline& left, Timeline& right);

}  // namespace qek::replay
