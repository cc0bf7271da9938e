#include "frontends/cli/replay/noting/noted_replay.hpp"

#include <set>

#include "frontends/cli/replay/noting/notes.hpp"
#include "replay/replayer.hpp"

namespace noting {
namespace {

using namespace qek;

Result<std::string> note_next_tick(replay::Replayer& replayer) {
  notes::Notebook notebook;
  const Result<bool> advanced = replayer.advance();
  if (!advanced) return fail(advanced.error());
  if (!*advanced) return fail("the recording ends at tick ", replayer.state().tick);
  const std::set sites(notes::site_names().begin(), notes::site_names().end());
  return to_json(replay::object_value(
      "", {replay::as_value("hash", replayer.hash()), replay::as_value("sites", sites),
           replay::list_value("notes", std::move(notebook.notes))}));
}

}  // namespace

Result<NextTick> replay_from(replay::Source recording, uint32_t tick) {
  Result<replay::Replayer> opened = replay::Replayer::open_at(std::move(recording), tick);
  if (!opened) return fail(opened.error());
  const auto replayer = std::make_shared<replay::Replayer>(std::move(*opened));
  return NextTick([replayer] { return note_next_tick(*replayer); });
}

}  // namespace noting
