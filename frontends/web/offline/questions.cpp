#include "frontends/web/offline/questions.hpp"

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/offline/app.hpp"
#include "frontends/web/offline/messages.hpp"
#include "replay/replayer.hpp"
#include "replay/runs/found_run.hpp"
#include "replay/runs/run_recording.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"
#include "server/records/link.hpp"

namespace qek::web::offline {
namespace {

Result<Bytes> link_to(const records::Linked& linked) {
  return records::encode_link(linked, records::linkable_maps());
}

}  // namespace

void answer(const Result<Bytes>& content, std::string_view text) {
  emit(content ? message::Answer{text, *content} : message::Answer{.refusal = content.error()});
}

void recording_of_record(App& app, const std::string& id) {
  answer(app.host.recording_of(parse_hash(id).value_or(0)));
}

void add_visiting_map(App& app, const std::string& name, PassedBytes map) {
  const Bytes file = map.read();
  const Result<Map> read = file.empty() ? build_shipped_map(name) : read_map_file(file);
  if (!read) return answer(fail(read.error()));
  answer(Bytes(), app.host.add_visiting_map(is_map_name(name) ? name : "linked", *read));
}

void link_to_map(App& /*app*/, const std::string& name, PassedBytes map) {
  const Result<Map> read = read_map_file(map.read());
  if (read && build_shipped_map(name) == *read) return answer(Bytes(), name);
  answer(read.and_then([&](const Map& whole) { return link_to({name, whole}); }));
}

void link_to_run(App& /*app*/, const std::string& name, PassedBytes map, const std::string& player,
                 PassedBytes run) {
  const Result<replay::RecordedRun> decoded = replay::decode_run(run.read());
  if (!decoded) return answer(fail(decoded.error()));
  answer(read_map_file(map.read()).and_then([&](const Map& whole) {
    return link_to({is_map_name(name) ? name : "linked", whole, player, *decoded});
  }));
}

void link_to_recording(App& /*app*/, PassedBytes recording) {
  const Bytes file = recording.read();
  Result<replay::Replayer> replayer = replay::Replayer::open(replay::memory_source(file));
  if (!replayer) return answer(fail(replayer.error()));
  std::optional<replay::FoundRun> last;
  for_each_run(
      *replayer, [&] { return replayer->advance().value_or(false); },
      [&](replay::FoundRun run) {
        if (run.is_recorded()) last = std::move(run);
      });
  if (!last) return answer(fail("there is no clean run in it"));
  answer(link_to({last->map_name, last->map, last->player_name, last->recorded()}));
}

void open_link(App& /*app*/, PassedBytes link, bool wants_run) {
  const Result<records::Linked> linked =
      records::decode_link(link.read(), records::linkable_maps());
  if (!linked) return answer(fail(linked.error()));
  if (!wants_run) return answer(encode_map_download(linked->map), linked->map_name);
  if (!linked->run) return answer(fail("it holds no run"));
  answer(recording_of(linked->map, *linked->run, {linked->map_name, linked->player, {"link"}}),
         linked->map_name);
}

}  // namespace qek::web::offline
