// A recording, through the verifier, the summary, the viewer's playback and `cut`.

#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "replay/playback.hpp"
#include "replay/recorder.hpp"
#include "replay/rewrite.hpp"
#include "replay/summary.hpp"
#include "replay/verify.hpp"

namespace qek::fuzz {
namespace {

void seek_about(ByteView file) {
  auto playback = replay::Playback::open({file.begin(), file.end()});
  if (!playback) return;
  playback->seek(playback->last_tick());
  playback->seek(playback->first_tick());
  playback->step();
  require(is_well_formed(playback->state()), "playback shows only well-formed states");
}

void run_recording(ByteView input) {
  const replay::Verdict verdict = replay::verify_recording(replay::memory_source(input));
  auto replayer = replay::Replayer::open(replay::memory_source(input));
  if (!replayer) return require_printable(replayer.error());
  seek_about(input);

  if (verdict.is_ok() && verdict.ticks > 0) {
    const auto part = replay::cut(*replayer, replayer->state().tick + 1);
    require(part && replay::verify_recording(replay::memory_source(part->file)).is_ok(),
            "a part of a good recording verifies");
  }
  replay::summarise(*replayer);
}

Bytes recording_of(State state, const std::vector<std::vector<Input>>& ticks) {
  replay::MemoryRecorder recorder(state, {.source = "fuzz"});
  for (const std::vector<Input>& inputs : ticks) {
    Stepped stepped = step(std::move(state), inputs);
    recorder.record(inputs, stepped.events, stepped.state);
    state = std::move(stepped.state);
  }
  return recorder.file(state);
}

std::vector<Bytes> recording_seeds() {
  const std::vector<Input> arrive{Join{1, "one"}, Join{2, "two", true}, Spawn{1}, Spawn{2}};
  const std::vector<Input> fight{Act{1, {{49152, 0}, button::kFire | button::kForward}},
                                 Act{2, {{16384, -9000}, button::kFire | button::kJump}}};
  std::vector<Input> edit;
  for (const MapChange& change : sample_changes()) edit.emplace_back(ChangeMap{1, change});
  const std::vector<Input> rest{
      Rename{1, "uno"}, Teleport{2, {100, 200, 100}}, SetGod{1, true}, SetHealth{2, 0}, Withdraw{1},
      Leave{2},         LoadMap{"blank", {}}};
  const State start{.map_name = "yard", .map = sample_map()};

  std::vector<Bytes> seeds = project_files("tests", ".qekr");
  seeds.push_back(recording_of(start, {arrive, fight, edit, fight, rest}));
  seeds.push_back(recording_of(step(step(start, arrive).state, fight).state, {fight, fight}));
  seeds.push_back(recording_of({}, {arrive, fight}));
  return seeds;
}

}  // namespace

Target recording_target() { return {"recording", run_recording, recording_seeds, 8192, true}; }

}  // namespace qek::fuzz
