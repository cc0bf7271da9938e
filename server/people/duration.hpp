#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "schemas/result.hpp"

// Lengths of time as people type and read them. They are in seconds.
namespace qek::people {

inline constexpr int64_t kMinute = 60;
inline constexpr int64_t kHour = 60 * kMinute;
inline constexpr int64_t kDay = 24 * kHour;

// Takes "30m", "2 hours" or "forever" off the front of the text, or a number of minutes that is all
// of it. It gives nothing for "forever", and if the text starts with any other word.
Result<std::optional<int64_t>> take_duration(std::string_view& text);

// Such as "3 hours", to the nearest.
std::string describe_duration(int64_t seconds);

}  // namespace qek::people
