#include "server/store/files/map_files.hpp"

#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_script.hpp"

namespace qek::store {
namespace {

// A script spends some 60 bytes on a cube that takes 15 in a .cmap.
constexpr size_t kMaxScriptBytes = size_t{8} * kMaxCmapBytes;

template <class T>
Result<T> naming_file(const Path& path, Result<T> result) {
  if (!result) return fail(path.string(), ": ", result.error());
  return result;
}

bool has_extension(const Path& path, std::string_view extension) {
  return to_lower(path.extension().string()) == extension;
}

}  // namespace

Path settings_path(const Path& cmap) {
  return with_extension_in_any_case(Path(cmap).replace_extension(".cfg"));
}

Result<Node> load_world(const Path& cmap) {
  return read_file(cmap, kMaxMapFileBytes).and_then([&](const Bytes& file) {
    return naming_file(cmap, decode_cmap(file));
  });
}

Result<Map> load_settings(const Path& cfg, const Node& world) {
  if (!file_exists(cfg)) return Map{world};
  return read_file(cfg, kMaxMapFileBytes).and_then([&](const Bytes& text) {
    return naming_file(cfg, run_map_settings(text_of(text), world));
  });
}

Result<Map> load_script(const Path& script, const Map& base) {
  return read_file(script, kMaxScriptBytes).and_then([&](const Bytes& text) {
    return naming_file(script, run_typed_script(text_of(text), base));
  });
}

Result<Map> load_map(const Path& path) {
  const bool is_binary =
      has_extension(path, kCmapExtension) || has_extension(path, kMapDownloadExtension);
  const Result<Bytes> file = read_file(path, is_binary ? kMaxMapFileBytes : kMaxScriptBytes);
  if (!file) return fail(file.error());
  const MapFileKind kind = map_file_kind(*file);
  if (kind == MapFileKind::download) return naming_file(path, read_map_file(*file));
  if (kind == MapFileKind::script && !has_extension(path, kCmapExtension)) {
    return naming_file(path, run_typed_script(text_of(*file)));
  }
  return naming_file(path, decode_cmap(*file)).and_then([&](const Node& world) {
    return load_settings(settings_path(path), world);
  });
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
    if (is_stream(path)) return {};
    // A file that already says the same keeps its comments.
    if (load_settings(settings_path(path), map.world) == map) return {};
    return replace_file(settings_path(path), bytes_of(write_map_settings(map)));
  });
}

bool is_file_of_map(const Path& file, const Path& map) {
  return is_same_file(file, map) || is_same_file(file, settings_path(map));
}

bool would_overwrite(const Path& output, const Path& input) {
  return is_file_of_map(input, output);
}

}  // namespace qek::store
