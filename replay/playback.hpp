#pragma once

#include <memory>

#include "replay/outline.hpp"

namespace qek::replay {

// A recording in memory, to move about in. It checks each tick's hash as it goes.
class Playback {
 public:
  // A file that is cut or damaged further on opens, and ends there.
  // An edit log opens as a time-lapse, with one edit on each tick.
  static Result<Playback> open(Bytes file);
  Playback(Playback&&) noexcept;
  Playback& operator=(Playback&&) noexcept;
  ~Playback();

  const Origin& origin() const;
  bool is_time_lapse() const;
  // Both are values of State::tick. A recording need not start at 0.
  uint32_t first_tick() const;
  uint32_t last_tick() const;
  std::span<const Mark> marks() const;  // in order of tick
  bool is_complete() const;
  const std::string& damage() const;  // why it ends early; empty if it is whole, or only cut

  // Goes to the nearest tick that there is, by way of the keyframe before it.
  void seek(int64_t tick);
  // False at the end.
  bool step();

  const State& state() const;
  // Of the step that led to `state`. Empty at the first tick.
  std::span<const Input> inputs() const;
  std::span<const Event> events() const;

  // Whether `state` has the recorded hash. If not, play can go on all the same, and the next
  // keyframe puts it right.
  bool is_in_sync() const;
  // The earliest tick yet seen whose hash is wrong.
  std::optional<uint32_t> first_bad_tick() const;

 private:
  struct Impl;
  explicit Playback(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace qek::replay
