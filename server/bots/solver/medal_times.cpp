#include "server/bots/solver/medal_times.hpp"

#include <algorithm>

namespace qek::solver {
namespace {

// The solver makes no mistakes, so each medal allows a multiple of its time, and a fumble. On the
// shipped courses, the safe route earns silver, and bronze with a pause on each landing.
struct Allowance {
  uint64_t percent = 0;
  uint64_t milliseconds = 0;
};
constexpr std::array<Allowance, kMedals.size()> kAllowances{
    {{200, 1000}, {300, 3000}, {600, 5000}}};
constexpr uint64_t kLongestMedalTime = 3'600'000;  // that a rule can hold

uint64_t rounded_up(uint64_t milliseconds) {
  uint64_t step = 5000;
  if (milliseconds <= 60'000) step = 1000;
  if (milliseconds <= 10'000) step = 500;
  return (milliseconds + step - 1) / step * step;
}

}  // namespace

MedalTimes medal_times(uint32_t milliseconds) {
  MedalTimes times{};
  for (size_t medal = 0; medal < times.size(); ++medal) {
    const Allowance& allowance = kAllowances[medal];
    const uint64_t allowed = milliseconds * allowance.percent / 100 + allowance.milliseconds;
    times[medal] = static_cast<uint32_t>(std::min(rounded_up(allowed), kLongestMedalTime));
  }
  return times;
}

}  // namespace qek::solver
