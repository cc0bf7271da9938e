#include "replay/verify.hpp"

#include "replay/replayer.hpp"

namespace qek::replay {
namespace {

void note_mismatch(std::optional<Mismatch>& mismatch, const Replayer& replayer) {
  if (!mismatch) {
    mismatch = {.tick = replayer.state().tick,
                .inputs = {replayer.inputs().begin(), replayer.inputs().end()},
                .events = {replayer.events().begin(), replayer.events().end()},
                .recorded_hash = replayer.recorded().hash,
                .simulated_hash = short_hash(replayer.hash())};
  }
  if (const State* keyframe = replayer.keyframe();
      keyframe != nullptr && !mismatch->keyframe_tick) {
    mismatch->keyframe_tick = keyframe->tick;
    mismatch->differences = differences(*keyframe, replayer.state());
  }
}

}  // namespace

Verdict verify_recording(Source source) {
  Result<RecordingReader> reader = RecordingReader::open(std::move(source));
  if (!reader) return {.error = reader.error()};
  if (!reader->start()) return {};

  Replayer replayer(std::move(*reader));
  Verdict verdict;
  while (true) {
    const Result<bool> advanced = replayer.advance();
    if (!advanced) verdict.error = advanced.error();
    if (!advanced || !*advanced) break;
    ++verdict.ticks;
    if (replayer.first_bad_tick()) note_mismatch(verdict.mismatch, replayer);
  }
  verdict.is_complete = replayer.reader().is_complete();
  verdict.final_hash = replayer.hash();
  return verdict;
}

}  // namespace qek::replay
