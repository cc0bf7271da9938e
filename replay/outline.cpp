#include "replay/outline.hpp"

namespace qek::replay {
namespace {

void add_marks(std::vector<Mark>& marks, const RecordedTick& tick) {
  for (const Input& input : tick.inputs) {
    if (const auto* edit = std::get_if<ChangeMap>(&input)) {
      marks.push_back({Mark::Kind::edit, tick.tick, edit->author});
    } else if (std::holds_alternative<LoadMap>(input)) {
      marks.push_back({Mark::Kind::map_load, tick.tick});
    }
  }
  for (const Killed& kill : tick.kills) {
    marks.push_back({Mark::Kind::kill, tick.tick, kill.killer, kill.victim});
  }
}

}  // namespace

Outline read_outline(RecordingReader reader, uint32_t until) {
  Outline outline{.last_tick = reader.start()->tick};
  outline.keyframes.push_back({outline.last_tick, reader.chunk_offset()});
  Chunk chunk;
  while (outline.last_tick < until) {
    const Result<bool> found = reader.next(chunk);
    if (!found) outline.damage = found.error();
    if (!found || !*found) break;
    for (const RecordedTick& tick : chunk.ticks) add_marks(outline.marks, tick);
    outline.last_tick += chunk.ticks.size();
    if (chunk.after) outline.keyframes.push_back({outline.last_tick, reader.chunk_offset()});
  }
  outline.is_complete = reader.is_complete();
  return outline;
}

}  // namespace qek::replay
