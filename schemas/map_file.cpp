#include "schemas/map_file.hpp"

#include <xxhash.h>

#include <numeric>

#include "schemas/cmap.hpp"
#include "schemas/map_script.hpp"

namespace qek {
namespace {

constexpr std::string_view kDownloadMagic = "QEKM";
constexpr uint16_t kDownloadVersion = 1;
// It is a comment, so that the format stays as it was and release 1 still opens the file.
constexpr std::string_view kChecksumLineStart = "# checksum ";
constexpr size_t kChecksumLineBytes = kChecksumLineStart.size() + 8 + 1;

// `rest` is all that follows the line.
std::string checksum_line(ByteView rest) {
  return concat(kChecksumLineStart, format_hex(XXH32(rest.data(), rest.size(), 0), 8), '\n');
}

// `body` is the settings and the world. A download of release 1 has no checksum.
bool is_damaged_download(ByteView body) {
  if (body.size() < kChecksumLineBytes) return false;
  // The damage may be in the line's own first words.
  const int changed = std::inner_product(kChecksumLineStart.begin(), kChecksumLineStart.end(),
                                         body.begin(), 0, std::plus(), std::not_equal_to());
  return changed <= 1 &&
         !text_of(body).starts_with(checksum_line(body.subspan(kChecksumLineBytes)));
}

Result<Map> decode_map_download(ByteView file) {
  ByteReader reader(file);
  reader.take(kDownloadMagic.size());
  const auto version = reader.read<uint16_t>();
  if (!reader.overrun() && version != kDownloadVersion) {
    return fail("map download version ", version, " is not supported; this build reads ",
                kDownloadVersion);
  }
  const auto settings_bytes = reader.read<uint32_t>();
  const ByteView body = file.last(reader.remaining());
  const ByteView settings = reader.take(settings_bytes);
  if (reader.overrun()) return fail("the map is cut short before its world");
  if (is_damaged_download(body)) {
    return fail("the map is damaged or cut short: its checksum does not match");
  }
  return decode_cmap(reader.take(reader.remaining())).and_then([&](const Node& world) {
    return run_map_settings(text_of(settings), world);
  });
}

Result<Map> read_any_map(ByteView file,
                         Result<Map> (*run_script)(std::string_view, Map, WorkBudget)) {
  if (file.empty()) return fail("the file is empty");
  if (file.size() > kMaxMapFileBytes) return fail("the map is larger than 32 MiB");
  switch (map_file_kind(file)) {
    case MapFileKind::cmap:
      return decode_cmap(file).map([](const Node& world) { return Map{world}; });
    case MapFileKind::download: return decode_map_download(file);
    case MapFileKind::script: break;
  }
  return run_script(text_of(file), {}, {kMaxUploadedScriptNodes});
}

}  // namespace

Bytes encode_map_download(const Map& map) {
  const std::string settings = write_map_settings(map);
  Bytes rest = encode_cmap(map.world);
  rest.insert(rest.begin(), settings.begin(), settings.end());
  Bytes out(kDownloadMagic.begin(), kDownloadMagic.end());
  append_number(out, kDownloadVersion);
  append_number(out, static_cast<uint32_t>(kChecksumLineBytes + settings.size()));
  append_bytes(out, bytes_of(checksum_line(rest)));
  append_bytes(out, rest);
  return out;
}

MapFileKind map_file_kind(ByteView file) {
  if (text_of(file).starts_with("CMAP")) return MapFileKind::cmap;
  return text_of(file).starts_with(kDownloadMagic) ? MapFileKind::download : MapFileKind::script;
}

Result<Map> read_map_file(ByteView file) { return read_any_map(file, run_map_script); }

Result<Map> read_uploaded_map(ByteView file) { return read_any_map(file, run_typed_script); }

}  // namespace qek
