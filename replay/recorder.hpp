#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/step.hpp"

// Recording has two halves, so that a server can keep the slow one off its tick thread:
//
//   Recorder recorder(host.state());
//   RecordingEncoder encoder({.source = "serve"});
//   host.tick();
//   if (auto chunk = recorder.record(host.last_inputs(), host.last_events(), host.state())) {
//     write(encoder.encode(*chunk));
//   }
//   write(encoder.encode(recorder.finish(host.state())));
namespace qek::replay {

inline constexpr std::string_view kRecordingExtension = ".qekr";
inline constexpr int kTicksPerChunk = kTicksPerSecond;
inline constexpr int kTicksPerKeyframe = 10 * kTicksPerChunk;

// Where a recording came from.
struct Origin {
  std::string source;      // such as "serve", "botmatch" or "offline"
  int64_t started_at = 0;  // in Unix seconds; 0 if unknown
  std::string build;       // this one, if left empty
};

// One step: what went in, and what came out.
struct RecordedTick {
  uint32_t tick = 0;  // State::tick after the step
  std::vector<Input> inputs;
  std::vector<Killed> kills;  // so that a timeline needs no simulation
  uint32_t hash = 0;          // the short_hash of the state after the step
};

// A recording keeps half of each tick's hash: that misses one desync in four billion, for one tick.
inline uint32_t short_hash(uint64_t hash) { return static_cast<uint32_t>(hash); }

// Up to a second of a match, not yet encoded. It may cross threads.
struct Chunk {
  std::optional<State> before;  // in a recording's first chunk
  std::vector<RecordedTick> ticks;
  std::optional<State> after;  // a keyframe, now and then
  bool is_last = false;
};

// The quick half, which only copies and hashes.
class Recorder {
 public:
  explicit Recorder(State start) : chunk_{.before = std::move(start)} {}

  // Takes every step after `start`, with the state that it led to.
  std::optional<Chunk> record(std::span<const Input> inputs, std::span<const Event> events,
                              const State& state);
  // The chunk that ends the recording at `state`, the latest one. The recorder can go on, so a game
  // in progress is saved by giving this to a copy of its encoder.
  Chunk finish(const State& state) const;

 private:
  Chunk chunk_;
  int ticks_since_keyframe_ = 0;
};

// The slow half: turns one recording's chunks, in order, into the bytes to append to its file.
class RecordingEncoder {
 public:
  explicit RecordingEncoder(Origin origin) : origin_(std::move(origin)) {}

  Bytes encode(const Chunk& chunk);

 private:
  void append_chunk(Bytes& out, std::span<const RecordedTick> ticks,
                    const std::optional<State>& after, bool is_last);
  Patch patch_from_stored_world(Bytes& out, const Node& world);

  Origin origin_;
  int sim_version_ = kSimVersion;
  uint64_t size_ = 0;  // of the file so far
  Node stored_world_;
  uint64_t stored_world_offset_ = 0;
  uint64_t patch_bytes_ = 0;  // spent on keyframes' patches since the world was stored
};

// Both halves, for a recording that is kept in memory.
class MemoryRecorder {
 public:
  MemoryRecorder(State start, Origin origin)
      : recorder_(std::move(start)), encoder_(std::move(origin)) {}

  void record(std::span<const Input> inputs, std::span<const Event> events, const State& state);
  size_t size() const { return file_.size(); }
  // The whole file, ending at `state`, the latest one. Recording can go on afterwards.
  Bytes file(const State& state) const;

 private:
  Recorder recorder_;
  RecordingEncoder encoder_;
  Bytes file_;
};

}  // namespace qek::replay
