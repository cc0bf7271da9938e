#pragma once

#include <string>
#include <string_view>

#include "schemas/result.hpp"
#include "sim/map.hpp"

// The text form of a map: a `.edits` script, or the `.cfg` beside a `.cmap`.
namespace qek {

// Runs a script on top of `base`. An error names the line and what is wrong.
Result<Map> run_map_script(std::string_view script, Map base = {},
                           WorkBudget work = WorkBudget::unlimited());

// The same, but it also refuses what is surely a slip, such as half a frag.
Result<Map> run_typed_script(std::string_view script, Map base = {},
                             WorkBudget work = WorkBudget::unlimited());

// The same for a `.cfg`, which may not change the world.
Result<Map> run_map_settings(std::string_view settings, Node world);

// A script that builds exactly this map from nothing.
std::string write_map_script(const Map& map);

// All but the geometry: a `.cfg`. Empty if the map has only defaults.
std::string write_map_settings(const Map& map);

std::string script_line_of(const Zone& zone);

// A well-formed change in a few words: its script line, where it has one.
std::string describe(const MapChange& change);

}  // namespace qek
