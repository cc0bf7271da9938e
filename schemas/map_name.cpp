#include "schemas/map_name.hpp"

#include <algorithm>

namespace qek {
namespace {

bool is_map_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-';
}

}  // namespace

bool is_map_name(std::string_view name) {
  return !name.empty() && name.size() <= kMaxMapNameBytes &&
         std::all_of(name.begin(), name.end(), is_map_name_character);
}

std::string map_name_for_file(std::string_view file_name) {
  std::string name;
  bool after_gap = false;
  for (const char c : file_name.substr(0, file_name.rfind('.'))) {
    if (is_map_name_character(c)) {
      if (after_gap && !name.empty()) name += '_';
      name += c;
    }
    after_gap = !is_map_name_character(c);
  }
  return name.empty() ? "upload" : name.substr(0, kMaxMapNameBytes);
}

}  // namespace qek
