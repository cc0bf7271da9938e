#pragma once

#include <string_view>

#include "schemas/map_name.hpp"

namespace qek {

// The room of plain /ws, which plays on the library's own files.
inline constexpr std::string_view kMainRoom = "main";

// A room is named as a map is, and letter case does not count.
inline bool is_room_name(std::string_view name) { return is_map_name(name); }

}  // namespace qek
