#include "frontends/web/offline/offline.hpp"

#include <map>

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/connection.hpp"
#include "frontends/web/offline/local_host.hpp"
#include "frontends/web/page.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"

namespace qek::web {
namespace {

// A paused host still runs for this long after a request from the menu, so as to answer it.
constexpr double kAnswerSeconds = 0.2;
// Each write encodes a whole map, so a run of edits is written this often.
constexpr double kKeepIntervalSeconds = 0.5;

struct OfflineGame {
  library::MemoryBackend store;
  library::MapLibrary maps{store};
  std::optional<LocalHost> host;
  std::map<std::string, Map> unkept_maps;
  std::string remembered_map;
  double seconds_since_kept = 0;
  double seconds_to_answer = 0;
};

OfflineGame offline;

bool wants_pause() {
  if (page().client.upload().is_active()) return false;
  return page().screen == "viewer" || (page().screen == "menu" && is_in_arena(page().client));
}

}  // namespace

bool is_offline() { return offline.host.has_value(); }

bool is_paused() { return is_offline() && wants_pause() && offline.seconds_to_answer <= 0; }

void send_offline(ByteView packet) {
  if (is_paused()) offline.seconds_to_answer = kAnswerSeconds;
  offline.host->receive(packet);
}

QEK_EXPORT void keep_offline_maps() {
  for (const auto& [name, map] : std::exchange(offline.unkept_maps, {})) {
    emit_text("keep_map_name", name);
    emit_bytes("keep_map", encode_map_download(map));
    offline.seconds_since_kept = 0;
  }
  if (offline.remembered_map != offline.store.main_name()) {
    offline.remembered_map = offline.store.main_name();
    emit_text("offline_map", offline.remembered_map);
  }
}

void advance_offline(double seconds) {
  if (!is_offline()) return;
  if (!is_paused()) offline.host->advance(seconds);
  offline.seconds_to_answer -= seconds;
  while (const SharedBytes packet = offline.host->take_packet()) deliver_to_client(*packet);
  if (std::optional<std::string> refusal = offline.host->take_refusal()) {
    emit_text("bad_server", *refusal + "; reload the page");
  }
  offline.seconds_since_kept += seconds;
  if (offline.seconds_since_kept >= kKeepIntervalSeconds) keep_offline_maps();
}

// Takes a map that an earlier visit kept. False if it is damaged.
QEK_EXPORT bool add_offline_map(Passed passed_name, Passed file) {
  const std::string name = read_text(passed_name);
  Result<Map> map = is_map_name(name) ? read_map_file(read_bytes(file)) : fail("invalid name");
  if (!map) {
    const std::string text = concat("the kept map ", in_quotes(name), " is damaged: ", map.error());
    show_notice({wire::NoticeKind::error, kNobody, text});
    return false;
  }
  offline.store.add(name, std::move(*map));
  return true;
}

QEK_EXPORT void start_offline(Passed last_map, double unix_ms) {
  offline.store.on_write = [](const std::string& name, const Map& map) {
    offline.unkept_maps[name] = map;
    return Result<>();
  };
  Result<library::OpenedMap> map = offline.maps.open(read_text(last_map)).get();
  if (!map) map = offline.maps.open(std::string(kDefaultMapName)).get();
  offline.host.emplace(offline.maps, std::move(*map), static_cast<int64_t>(unix_ms / 1000));
  start_client();
}

QEK_EXPORT void save_recording() {
  download(offline.store.main_name() + ".qekr", offline.host->recording());
}

}  // namespace qek::web
