#include "frontends/client/netcode/command_clock.hpp"

#include <algorithm>

#include "schemas/wire/extended.hpp"

namespace qek::client {
namespace {

// After a longer frame the host has supplied idle commands, and ours would only be dropped.
constexpr double kMaxTicksPerFrame = 15;
constexpr double kMaxTrim = 0.08;  // of the tick rate: too little to feel
constexpr int kWantedSpare = 1;
// A second of reports must agree before the queue is made shallower.
constexpr int kReportsPerVerdict = kTicksPerSecond / wire::kTicksPerSnapshot;

}  // namespace

int CommandClock::advance(double seconds) {
  const double elapsed = std::clamp(seconds * kTicksPerSecond, 0.0, kMaxTicksPerFrame);
  const double trim = std::clamp(ticks_to_gain_, -elapsed * kMaxTrim, elapsed * kMaxTrim);
  ticks_to_gain_ -= trim;
  fraction_ += elapsed + trim;
  const int due = static_cast<int>(fraction_);
  fraction_ -= due;
  ticks_ += due;
  if (trim != 0) last_trimmed_tick_ = ticks_;
  return due;
}

double CommandClock::seconds_until_due() const {
  constexpr double kRoundingTicks = 1e-6;
  return (1 - fraction_ + kRoundingTicks) / (1 - kMaxTrim) / kTicksPerSecond;
}

void CommandClock::hear(uint32_t acknowledged, int spare_commands) {
  // Until the host has caught up with the last trim, its reports are of the queue before it.
  if (ticks_to_gain_ != 0 || acknowledged <= last_trimmed_tick_) return;
  fewest_spare_ = std::min(fewest_spare_, spare_commands);
  const bool ran_dry = spare_commands < 0;
  if (!ran_dry && ++reports_ < kReportsPerVerdict) return;
  ticks_to_gain_ = kWantedSpare - fewest_spare_;
  reports_ = 0;
  fewest_spare_ = std::numeric_limits<int>::max();
}

}  // namespace qek::client
