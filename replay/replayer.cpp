#include "replay/replayer.hpp"

#include <algorithm>

#include "sim/hash.hpp"

namespace qek::replay {

Replayer::Replayer(RecordingReader reader)
    : reader_(std::move(reader)), chunk_{.after = reader_.start()} {
  stand_at_keyframe();
}

Result<Replayer> Replayer::open(Source source) {
  Result<RecordingReader> reader = RecordingReader::open(std::move(source));
  if (!reader) return fail(reader.error());
  if (!reader->start()) return fail("the recording is cut short before its first tick");
  return Replayer(std::move(*reader));
}

Result<Replayer> Replayer::open_at(Source source, uint32_t tick) {
  Result<Replayer> replayer = open(std::move(source));
  if (!replayer) return replayer;
  const uint32_t first = replayer->state().tick;
  if (tick < first) return fail("there is no tick ", tick, ": the recording starts at ", first);
  const Outline outline = read_outline(replayer->reader(), tick);
  if (tick > outline.last_tick) {
    if (!outline.damage.empty()) return fail(outline.damage);
    return fail("there is no tick ", tick, ": the recording ends at ", outline.last_tick);
  }
  if (const Result<> found = replayer->seek(tick, outline); !found) return fail(found.error());
  return replayer;
}

Result<bool> Replayer::advance() {
  if (played_ == chunk_.ticks.size()) {
    do {
      Result<bool> found = reader_.next(spare_chunk_);
      if (!found || !*found) return found;
    } while (spare_chunk_.ticks.empty());
    if (!is_in_sync_ && chunk_.after) stepped_.state = *chunk_.after;
    std::swap(chunk_, spare_chunk_);
    played_ = 0;
  }
  const RecordedTick& tick = chunk_.ticks[played_++];
  stepped_.events = step_in_place(stepped_.state, tick.inputs, collider_);
  hash_ = hash_state(stepped_.state);
  is_in_sync_ = short_hash(hash_) == tick.hash;
  if (const State* recorded = keyframe(); recorded != nullptr && hash_state(*recorded) != hash_) {
    is_in_sync_ = false;
  }
  if (!is_in_sync_) first_bad_tick_ = std::min(tick.tick, first_bad_tick_.value_or(tick.tick));
  return true;
}

Result<> Replayer::seek(uint32_t tick, const Outline& outline) {
  // Starting strictly before the tick gives it its inputs and events, and checks its hash.
  const KeyframePlace& from =
      *std::prev(std::partition_point(outline.keyframes.begin() + 1, outline.keyframes.end(),
                                      [&](const KeyframePlace& at) { return at.tick < tick; }));
  if (state().tick > tick || state().tick < from.tick) {
    reader_.seek(from.chunk_offset);
    const Result<bool> found = reader_.next(chunk_);
    if (!found) return fail(found.error());
    if (!*found || !chunk_.after) return fail("the recording has changed since it was opened");
    stand_at_keyframe();
  }
  while (state().tick < tick) {
    const Result<bool> advanced = advance();
    if (!advanced) return fail(advanced.error());
    if (!*advanced) return fail("the recording ends at tick ", state().tick);
  }
  return {};
}

const State* Replayer::keyframe() const {
  return played_ == chunk_.ticks.size() && chunk_.after ? &*chunk_.after : nullptr;
}

void Replayer::stand_at_keyframe() {
  chunk_.ticks.clear();
  played_ = 0;
  stepped_ = {.state = *chunk_.after};
  hash_ = hash_state(stepped_.state);
  start_ = {.tick = state().tick, .hash = short_hash(hash_)};
  is_in_sync_ = true;
}

}  // namespace qek::replay
