#include "frontends/web/viewer/probes.hpp"

#include "frontends/web/viewer/app.hpp"
#include "replay/playback.hpp"
#include "sim/hash.hpp"

namespace qek::web::viewer {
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

void final_hash(App& /*app*/, PassedBytes recording) {
  emit(message::FinalHash{final_hash_or_problem(recording.read())});
}

bool has_drawn_world(App& app) { return app.frames > 0 && app.graphics.is_world_complete(); }

}  // namespace qek::web::viewer
