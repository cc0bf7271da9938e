#pragma once

#include "replay/difference.hpp"
#include "replay/source.hpp"
#include "sim/step.hpp"

namespace qek::replay {

// The first tick at which this build's simulation left the recorded one.
struct Mismatch {
  uint32_t tick = 0;
  std::vector<Input> inputs;
  Events events;  // this build's
  uint32_t recorded_hash = 0;
  uint32_t simulated_hash = 0;
  // The first keyframe from that tick on, if the file has one, and how this build's state then
  // (right) differs from it (left).
  std::optional<uint32_t> keyframe_tick;
  Differences differences;
};

struct Verdict {
  bool is_complete = false;
  uint32_t ticks = 0;                  // that were simulated
  std::optional<uint64_t> final_hash;  // nothing if the file ends before its first state
  std::optional<Mismatch> mismatch;
  std::string error;  // why it could not be read to its end: damage, or a newer version

  bool is_ok() const { return !mismatch && error.empty(); }
};

// Simulates a whole recording, in constant memory.
Verdict verify_recording(Source source);

}  // namespace qek::replay
