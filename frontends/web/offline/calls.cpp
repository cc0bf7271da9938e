#include "frontends/web/offline/calls.hpp"

#include <algorithm>

#include "frontends/mesh/stl/stl.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/offline/app.hpp"
#include "frontends/web/offline/messages.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"

namespace qek::web::offline {
namespace {

// After a longer frame the game has simply stood still.
constexpr double kMaxOwedTicks = kTicksPerSecond / 4.0;

}  // namespace

void add_map(App& app, const std::string& name, PassedBytes file) {
  Result<Map> map = is_map_name(name) ? read_map_file(file.read()) : fail("invalid name");
  if (map) return app.host.add_map(name, std::move(*map));
  emit(message::UnreadableMap{
      name, concat("the kept map ", in_quotes(name), " cannot be read: ", map.error())});
}

bool add_record(App& app, PassedBytes file) {
  Result<records::WholeRecord> whole = records::decode_record(file.read());
  if (whole) app.host.add_record(std::move(*whole));
  return whole.has_value();
}

void start(App& app, const std::string& last_map, double unix_ms) {
  app.host.start(last_map, static_cast<int64_t>(unix_ms / 1000));
}

void receive(App& app, PassedBytes packet) { app.host.receive(packet.read()); }

void advance(App& app, double seconds) {
  app.owed_ticks = std::min(app.owed_ticks + seconds * kTicksPerSecond, kMaxOwedTicks);
  for (; app.owed_ticks >= 1; --app.owed_ticks) app.host.tick();
}

void keep_maps(App& app) {
  for (const auto& [name, map] : app.host.take_changed_maps()) {
    emit(message::ChangedMap{name, encode_map_download(map)});
  }
  if (app.told_map_name == app.host.map_name()) return;
  app.told_map_name = app.host.map_name();
  emit(message::CurrentMap{app.told_map_name});
}

void save_recording(App& app) {
  emit(message::SavedRecording{app.host.map_name() + ".qekr", app.host.recording()});
}

void export_stl(App& /*app*/, PassedBytes cmap) {
  constexpr uint64_t kMostMebibytes = 256;
  const mesh::StlExport stl(decode_cmap(cmap.read()).value_or(Node()));
  if (stl.bytes() <= kMostMebibytes << 20) return emit(message::StlFile{stl.whole()});
  emit(message::StlFile{{},
                        concat("The STL would be larger than ", kMostMebibytes,
                               " MiB. Download the map, and export it with qek map stl.")});
}

}  // namespace qek::web::offline
