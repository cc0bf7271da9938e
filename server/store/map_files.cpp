#include "server/store/map_files.hpp"

#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_script.hpp"

namespace qek::store {
namespace {

// A script spends some 60 bytes on a cube that takes 15 in a .cmap.
constexpr size_t kMaxScriptBytes = size_t{8} * kMaxCmapBytes;

Result<Map> naming_file(const Path& path, Result<Map> map) {
  if (!map) return fail(path.string(), ": ", map.error());
  return map;
}

bool has_extension(const Path& path, std::string_view extension) {
  return to_lower(path.extension().string()) == extension;
}

Result<Map> with_settings_file(const Path& path, const Node& world) {
  if (!file_exists(path)) return Map{world};
  return read_file(path, kMaxMapFileBytes).and_then([&](const Bytes& text) {
    return naming_file(path, run_map_settings(text_of(text), world));
  });
}

}  // namespace

Path settings_path(const Path& cmap) { return Path(cmap).replace_extension(".cfg"); }

Result<Map> load_map(const Path& path) {
  const Result<Bytes> file = read_file(path, kMaxScriptBytes);
  if (!file) return fail(file.error());
  const MapFileKind kind = map_file_kind(*file);
  if (kind == MapFileKind::download) return naming_file(path, read_map_file(*file));
  if (kind == MapFileKind::script && !has_extension(path, ".cmap")) {
    return naming_file(path, run_map_script(text_of(*file)));
  }
  const Result<Node> world = decode_cmap(*file);
  if (!world) return fail(path.string(), ": ", world.error());
  return with_settings_file(settings_path(path), *world);
}

Result<Map> load_map_or_shipped(const std::string& file_or_name) {
  std::error_code ignored;
  if (!is_map_name(file_or_name) || std::filesystem::is_regular_file(file_or_name, ignored)) {
    return load_map(file_or_name);
  }
  if (find_shipped_map(file_or_name) != nullptr) return build_shipped_map(file_or_name);
  std::string names;
  for (const ShippedMap& map : shipped_maps()) names += concat(names.empty() ? "" : ", ", map.name);
  return fail(in_quotes(file_or_name), " is neither a file nor a shipped map (", names, ")");
}

Result<> save_map(const Path& path, const Map& map) {
  if (has_extension(path, ".edits")) return replace_file(path, bytes_of(write_map_script(map)));
  if (has_extension(path, kMapDownloadExtension)) {
    return replace_file(path, encode_map_download(map));
  }
  if (has_extension(path, ".cfg")) return fail(path.string(), ": a .cfg cannot hold a world");
  return replace_file(path, encode_cmap(map.world)).and_then([&]() -> Result<> {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return {};
    // A file that already says the same keeps its comments.
    if (with_settings_file(settings_path(path), map.world) == map) return {};
    return replace_file(settings_path(path), bytes_of(write_map_settings(map)));
  });
}

}  // namespace qek::store
