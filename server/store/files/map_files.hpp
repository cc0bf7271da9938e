#pragma once

#include <string>

#include "server/store/files/files.hpp"
#include "sim/map.hpp"

// Maps as the command line names them.
namespace qek::store {

inline constexpr std::string_view kCmapExtension = ".cmap";

// The `.cfg` that belongs to a `.cmap`.
Path settings_path(const Path& cmap);

// The two halves of a saved map. A `.cfg` that is not there gives the defaults.
Result<Node> load_world(const Path& cmap);
Result<Map> load_settings(const Path& cfg, const Node& world);

Result<Map> load_script(const Path& script, const Map& base);

// A `.cmap` with the `.cfg` beside it, a map download or a script. An error names the file.
Result<Map> load_map(const Path& path);

// The same, or else the shipped map of that name.
Result<Map> load_map_or_shipped(const std::string& file_or_name);

// By the extension: a script (`.edits`), a map download, or else a `.cmap`, with a `.cfg` beside it
// if the map has settings or such a file is already there.
Result<> save_map(const Path& path, const Map& map);

// Whether `file` is the map that load_map would read from `map`, or its `.cfg`.
bool is_file_of_map(const Path& file, const Path& map);

// Whether save_map to `output` could replace the file `input`.
bool would_overwrite(const Path& output, const Path& input);

}  // namespace qek::store
