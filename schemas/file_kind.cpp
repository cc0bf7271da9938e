#include "schemas/file_kind.hpp"

#include <utility>

namespace qek {

std::string_view describe_file_kind(ByteView start) {
  constexpr std::pair<std::string_view, std::string_view> kKinds[] = {
      {"CMAP", "a map's world (.cmap)"},   {"QEKM", "a map download (.qekmap)"},
      {"QEKR", "a recording (.qekr)"},     {"QEKL", "an edit log (.qekl)"},
      {"QEKD", "a desync report (.qekd)"}, {"Qek map", "an exported model (.stl)"},
  };
  for (const auto& [magic, description] : kKinds) {
    if (text_of(start).starts_with(magic)) return description;
  }
  return {};
}

}  // namespace qek
