#pragma once

#include "replay/difference.hpp"

// What the replay commands print for people.
namespace qek::cli {

// Such as "1:02.50".
std::string format_duration(uint32_t ticks);

// Such as "1 tick" or "2 ticks".
std::string counted(uint64_t count, std::string_view noun);

using Rows = std::vector<std::vector<std::string>>;

inline constexpr size_t kMostCellBytes = 200;

// Indented, with the columns lined up.
std::string format_table(const Rows& rows);

// With each member "buttons" as names, such as "forward+jump".
replay::Value with_button_names(replay::Value value);

// A table of the first few, under the names of the two sides.
std::string format_differences(const replay::Differences& differences, const std::string& left,
                               const std::string& right);

inline std::string json_line(std::vector<replay::Value> members) {
  return to_json(replay::object_value("", std::move(members))) + '\n';
}

}  // namespace qek::cli
