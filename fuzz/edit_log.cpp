// An edit log, through the verifier, the reader that a server boots with, and the time-lapse.

#include "replay/edit_log.hpp"

#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "replay/playback.hpp"

namespace qek::fuzz {
namespace {

void run_edit_log(ByteView input) {
  const replay::EditLogVerdict verdict = replay::verify_edit_log(replay::memory_source(input));
  auto reader = replay::EditLogReader::open(replay::memory_source(input));
  if (!reader) return require_printable(reader.error());
  while (reader->advance().value_or(false)) {
    require(is_well_formed(reader->map()), "a logged edit leaves the map well formed");
  }
  require(reader->whole_bytes() <= input.size(), "the good part of a log is inside it");
  require(reader->first_bad_edit() == verdict.first_bad_edit, "reader and verifier agree");

  if (auto time_lapse = replay::Playback::open({input.begin(), input.end()})) {
    time_lapse->seek(time_lapse->last_tick());
    time_lapse->seek(time_lapse->first_tick());
  }
}

std::vector<Bytes> edit_log_seeds() {
  std::vector<Bytes> seeds;
  for (Map map : {Map{}, sample_map()}) {
    Bytes& log = seeds.emplace_back();
    replay::append_log_start(log, {"yard", 1, map, replay::MapFiles::of(map)});
    for (const MapChange& change : sample_changes()) {
      require(!apply_change(map, change), "the sample changes are valid");
      replay::append_logged_edit(log, {"mapper", 7, 2, change, map.world.hash()});
    }
    replay::append_checkpoint(log);
  }
  return seeds;
}

}  // namespace

Target edit_log_target() { return {"edit-log", run_edit_log, edit_log_seeds, 8192, true}; }

}  // namespace qek::fuzz
