#pragma once

#include <string>
#include <string_view>

namespace qek {

inline constexpr size_t kMaxMapNameBytes = 32;
inline constexpr std::string_view kDefaultMapName = "default";

// [A-Za-z0-9_-]{1,32}, which is safe in a path.
bool is_map_name(std::string_view name);

// A valid name for a file that a player drops: "My map (1).qekmap" gives "My_map_1".
std::string map_name_for_file(std::string_view file_name);

}  // namespace qek
