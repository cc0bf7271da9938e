#pragma once

#include <string_view>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/map.hpp"

// A whole map in one file, as players download and upload it.
namespace qek {

inline constexpr std::string_view kMapDownloadExtension = ".qekmap";
// The largest .cmap, and room for its settings.
inline constexpr size_t kMaxMapFileBytes = kMaxCmapBytes + (1 << 20);
// What a stranger's script may cost: about a second, or several hollow worlds of 2-unit walls.
inline constexpr int64_t kMaxUploadedScriptNodes = 1 << 24;

// The world with all its settings.
Bytes encode_map_download(const Map& map);

enum class MapFileKind : uint8_t { cmap, download, script };

// By its first bytes. Whatever is neither of the others is taken for a script.
MapFileKind map_file_kind(ByteView file);

// Reads any of the three, in bounded time and memory.
Result<Map> read_map_file(ByteView file);

// The same, but a script is held to run_typed_script.
Result<Map> read_uploaded_map(ByteView file);

}  // namespace qek
