#include "frontends/cli/replay/wording.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace qek::cli {
namespace {

constexpr size_t kMostDifferencesShown = 24;

constexpr std::array<std::pair<uint16_t, std::string_view>, 10> kButtonNames{
    {{button::kForward, "forward"},
     {button::kBack, "back"},
     {button::kLeft, "left"},
     {button::kRight, "right"},
     {button::kJump, "jump"},
     {button::kFire, "fire"},
     {button::kEditing, "editing"},
     {button::kCrouch, "crouch"},
     {button::kSprint, "sprint"},
     {button::kRestart, "restart"}}};

// Bits that have no name stay a number.
std::string format_buttons(int64_t buttons) {
  std::string text;
  for (const auto& [bit, name] : kButtonNames) {
    if ((buttons & bit) != 0) text += concat('+', name);
    buttons &= ~int64_t{bit};
  }
  if (buttons != 0) text += concat('+', buttons);
  return text.empty() ? "none" : text.substr(1);
}

// In characters, which for most names is also columns.
size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string format_side(const replay::Difference::Side& side, std::string_view field) {
  if (side.bits.empty()) return side.value;
  const std::string value = field.ends_with("buttons")
                                ? format_buttons(std::strtoll(side.value.c_str(), nullptr, 10))
                                : side.value;
  return concat(value, " (", side.bits, ')');
}

std::string format_corner(IVec3 corner) { return concat(corner.x, ' ', corner.y, ' ', corner.z); }

}  // namespace

std::string format_duration(uint32_t ticks) {
  constexpr uint32_t kTicksPerMinute = 60 * kTicksPerSecond;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%u:%05.2f", ticks / kTicksPerMinute,
                static_cast<double>(ticks % kTicksPerMinute) / kTicksPerSecond);
  return text.data();
}

std::string counted(uint64_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string format_table(const Rows& rows) {
  Rows cells = rows;
  std::vector<size_t> widths;
  for (auto& row : cells) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column], kMostCellBytes);
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  std::string text;
  for (const auto& row : cells) {
    for (size_t column = 0; column < row.size(); ++column) {
      text += "  " + row[column];
      if (column + 1 < row.size()) text.append(widths[column] - width_of(row[column]), ' ');
    }
    text += '\n';
  }
  return text;
}

replay::Value with_button_names(replay::Value value) {
  if (value.name == "buttons" && value.kind == replay::Value::Kind::integer) {
    return replay::text_value(value.name, format_buttons(value.bits));
  }
  for (replay::Value& child : value.children) child = with_button_names(std::move(child));
  return value;
}

std::string format_differences(const replay::Differences& differences, const std::string& left,
                               const std::string& right) {
  Rows rows{{"entity", "field", left, right}};
  std::string notes;
  for (const replay::Difference& difference : differences) {
    if (rows.size() <= kMostDifferencesShown) {
      rows.push_back({difference.entity, difference.field,
                      format_side(difference.left, difference.field),
                      format_side(difference.right, difference.field)});
    }
    if (difference.box && difference.field == "world") {
      notes += concat("  The worlds differ in the box from ", format_corner(difference.box->min),
                      " to ", format_corner(difference.box->max), ".\n");
    }
  }
  if (differences.size() > kMostDifferencesShown) {
    notes += concat("  --json lists ", differences.size() - kMostDifferencesShown, " more.\n");
  }
  return format_table(rows) + notes;
}

}  // namespace qek::cli
