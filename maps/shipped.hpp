#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "schemas/result.hpp"
#include "sim/map.hpp"

// The scripts in this folder, compiled into the program.
namespace qek {

struct ShippedMap {
  std::string_view name;
  std::string_view script;
};

// The default arena first, then by name.
std::span<const ShippedMap> shipped_maps();

// Shipped courses as earlier releases had them, under the same names.
std::vector<ShippedMap> former_maps();

// Null if no shipped map has exactly this name.
const ShippedMap* find_shipped_map(std::string_view name);

Result<Map> build_shipped_map(std::string_view name);

}  // namespace qek
