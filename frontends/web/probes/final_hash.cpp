#include "frontends/web/bridge/bridge.hpp"
#include "replay/playback.hpp"
#include "sim/hash.hpp"

namespace qek::web {
namespace {

std::string final_hash_or_problem(Bytes recording) {
  Result<replay::Playback> playback = replay::Playback::open(std::move(recording));
  if (!playback) return playback.error();
  while (playback->step()) {
    if (!playback->is_in_sync()) return concat("first bad tick ", playback->state().tick);
  }
  return format_hash(hash_state(playback->state()));
}

}  // namespace

// Verifies a recording with the page's own simulation, for checking a browser against the corpus.
QEK_EXPORT void final_hash(Passed recording) {
  emit_text("final_hash", final_hash_or_problem(read_bytes(recording)));
}

}  // namespace qek::web
