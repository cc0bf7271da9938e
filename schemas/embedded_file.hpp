#pragma once

#include <string_view>

namespace qek {

// A file compiled into the program by qek_embed.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace qek
