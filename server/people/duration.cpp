#include "server/people/duration.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "schemas/console_commands.hpp"

namespace qek::people {
namespace {

struct Unit {
  std::string_view name;
  std::string_view shortened;
  int64_t seconds = 0;
};

constexpr std::array kUnits{Unit{"week", "wk", 7 * kDay}, Unit{"day", "d", kDay},
                            Unit{"hour", "hr", kHour}, Unit{"minute", "min", kMinute},
                            Unit{"second", "sec", 1}};
constexpr int64_t kLongestDuration = 3650 * kDay;

const Unit* find_unit(std::string_view word) {
  const std::string lower = to_lower(word);
  for (const Unit& unit : kUnits) {
    for (const std::string_view name : {unit.name, unit.shortened}) {
      if (lower == name || lower == concat(name, 's') || lower == name.substr(0, 1)) return &unit;
    }
  }
  return nullptr;
}

}  // namespace

Result<std::optional<int64_t>> take_duration(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view word = console::take_word(rest);
  if (to_lower(word) == "forever") text = rest;
  const std::string_view digits = word.substr(0, word.find_first_not_of("-0123456789.,"));
  if (digits.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
  if (has_decimal_comma(digits)) return fail(describe_decimal_comma(digits));

  std::string_view unit_name = word.substr(digits.size());
  if (unit_name.empty()) unit_name = rest.empty() ? "minutes" : console::take_word(rest);
  const std::optional<double> count = parse_number(digits);
  const Unit* unit = find_unit(unit_name);
  if (!count || unit == nullptr) {
    return fail(in_quotes(word), " is not a duration such as 30m, 2h, 7d or forever");
  }
  const double seconds = *count * static_cast<double>(unit->seconds);
  if (seconds < 1 || seconds > kLongestDuration) {
    return fail("a duration is from a second to ten years, or forever");
  }
  text = rest;
  return std::llround(seconds);
}

std::string describe_duration(int64_t seconds) {
  // Ninety minutes are neither one hour nor two.
  const auto suits = [&](const Unit& unit) {
    return seconds >= 2 * unit.seconds || std::abs(seconds - unit.seconds) * 20 <= unit.seconds;
  };
  const Unit& unit = *std::find_if(kUnits.begin() + 1, kUnits.end() - 1, suits);
  const int64_t count = (std::max<int64_t>(seconds, 0) + unit.seconds / 2) / unit.seconds;
  return concat(count, ' ', unit.name, count == 1 ? "" : "s");
}

}  // namespace qek::people
