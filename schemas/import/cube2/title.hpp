#pragma once

#include <string>
#include <string_view>

namespace qek::importer {

// Text in Cube's own 8-bit character set as UTF-8 on one line, without its colour codes.
std::string plain_title(std::string_view text);

}  // namespace qek::importer
