#pragma once

#include <string_view>

#include "schemas/bytes.hpp"

namespace qek {

// What one of our binary files is, by its first bytes: "a recording (.qekr)", say. Empty for any
// other file.
std::string_view describe_file_kind(ByteView start);

}  // namespace qek
