#pragma once

#include "replay/outline.hpp"

namespace qek::replay {

// Runs a recording through the simulation a tick at a time, and checks it as it goes. Its memory
// does not grow with the recording's length.
class Replayer {
 public:
  // The reader is fresh, and has a start.
  explicit Replayer(RecordingReader reader);
  // Stands at the recording's first tick.
  static Result<Replayer> open(Source source);
  // Stands at `tick`, having simulated only from the keyframe before it.
  static Result<Replayer> open_at(Source source, uint32_t tick);

  // False at the end. A simulation that has gone astray goes on from the next keyframe it meets.
  Result<bool> advance();
  // Goes to `tick`, which the outline covers.
  Result<> seek(uint32_t tick, const Outline& outline);

  const RecordingReader& reader() const { return reader_; }
  const State& state() const { return stepped_.state; }
  uint64_t hash() const { return hash_; }

  // Of the step that led to `state`. There is none at the first tick.
  bool has_stepped() const { return played_ > 0; }
  std::span<const Input> inputs() const { return recorded().inputs; }
  std::span<const Event> events() const { return stepped_.events; }

  // What the recording says of this tick: always a short hash, and now and then the whole state.
  const RecordedTick& recorded() const {
    return has_stepped() ? chunk_.ticks[played_ - 1] : start_;
  }
  const State* keyframe() const;
  // The state as it was when recorded, or null if this build has strayed since the last keyframe.
  const State* true_state() const { return is_in_sync_ ? &state() : keyframe(); }
  // Whether `state` agrees with the recording.
  bool is_in_sync() const { return is_in_sync_; }
  // The earliest tick yet simulated that did not.
  std::optional<uint32_t> first_bad_tick() const { return first_bad_tick_; }

 private:
  void stand_at_keyframe();

  RecordingReader reader_;
  Chunk chunk_;
  size_t played_ = 0;  // of the chunk's ticks
  Chunk spare_chunk_;
  RecordedTick start_;  // stands in until the first step
  Stepped stepped_;
  Collider collider_;
  uint64_t hash_ = 0;
  bool is_in_sync_ = true;
  std::optional<uint32_t> first_bad_tick_;
};

}  // namespace qek::replay
