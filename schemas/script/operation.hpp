#pragma once

#include <span>
#include <string_view>

#include "schemas/script_line.hpp"
#include "sim/map.hpp"

// The kinds of line in a map script.
namespace qek::script {

inline constexpr std::array kAxisNames{"x", "y", "z"};

struct ScriptRun {
  Map map;
  WorkBudget work;
  bool is_typed = false;    // by a person, and not written from a stored map
  std::vector<Zone> zones;  // the map's, until the script ends
  std::string_view text;    // what follows the words of the line at hand, as it was typed
};

struct Operation {
  std::string_view name;
  std::string_view arguments;
  Result<> (*run)(ScriptLine&, ScriptRun&);
  size_t words_before_text = 0;  // its name among them; 0 if it takes no text
};

std::span<const Operation> geometry_operations();
// Those that a .cfg may hold.
std::span<const Operation> setting_operations();

// It is not empty, but may reach outside the world.
Box read_box(ScriptLine& line);

}  // namespace qek::script
