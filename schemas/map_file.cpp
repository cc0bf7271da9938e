#include "schemas/map_file.hpp"

#include "schemas/cmap.hpp"
#include "schemas/map_script.hpp"

namespace qek {
namespace {

constexpr std::string_view kDownloadMagic = "QEKM";
constexpr uint16_t kDownloadVersion = 1;

Result<Map> decode_map_download(ByteView file) {
  ByteReader reader(file);
  reader.take(kDownloadMagic.size());
  const auto version = reader.read<uint16_t>();
  if (!reader.overrun() && version != kDownloadVersion) {
    return fail("map download version ", version, " is not supported; this build reads ",
                kDownloadVersion);
  }
  const ByteView settings = reader.take(reader.read<uint32_t>());
  if (reader.overrun()) return fail("the map is cut short before its world");
  return decode_cmap(reader.take(reader.remaining())).and_then([&](const Node& world) {
    return run_map_settings(text_of(settings), world);
  });
}

}  // namespace

Bytes encode_map_download(const Map& map) {
  const std::string settings = write_map_settings(map);
  Bytes out(kDownloadMagic.begin(), kDownloadMagic.end());
  append_number(out, kDownloadVersion);
  append_number(out, static_cast<uint32_t>(settings.size()));
  append_bytes(out, bytes_of(settings));
  append_bytes(out, encode_cmap(map.world));
  return out;
}

MapFileKind map_file_kind(ByteView file) {
  if (text_of(file).starts_with("CMAP")) return MapFileKind::cmap;
  return text_of(file).starts_with(kDownloadMagic) ? MapFileKind::download : MapFileKind::script;
}

Result<Map> read_map_file(ByteView file) {
  if (file.empty()) return fail("the file is empty");
  if (file.size() > kMaxMapFileBytes) return fail("the map is larger than 32 MiB");
  switch (map_file_kind(file)) {
    case MapFileKind::cmap:
      return decode_cmap(file).map([](const Node& world) { return Map{world}; });
    case MapFileKind::download: return decode_map_download(file);
    case MapFileKind::script: break;
  }
  return run_map_script(text_of(file), {}, {kMaxUploadedScriptNodes});
}

}  // namespace qek
