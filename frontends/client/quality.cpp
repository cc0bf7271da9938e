#include "frontends/client/quality.hpp"

#include <algorithm>
#include <utility>

namespace qek::client {
namespace {

// Each has about two thirds of the pixels of the one before.
constexpr std::array<Detail, 6> kDetailSteps{
    {{100, 1}, {82, 1}, {67, 0.7F}, {55, 0.5F}, {45, 0.35F}, {36, 0.25F}}};
constexpr int kMediumStep = 2;
constexpr int kLowStep = 4;
constexpr int kLastStep = kDetailSteps.size() - 1;

constexpr double kSpellSeconds = 1;
constexpr int kLeastSpellFrames = 5;
constexpr double kSlowness = 1.15;  // of the pace, so 52 frames a second will do
// If this many steps gain nothing, the time does not go on pixels.
constexpr int kStepsToTell = 3;
constexpr int kMostPatience = 160;

}  // namespace

Detail detail_of(Quality setting) {
  constexpr std::array<int, kQualityNames.size()> kSteps{0, kLowStep, kMediumStep, 0};
  return kDetailSteps[kSteps[static_cast<size_t>(setting)]];
}

void QualityGovernor::on_frame(double seconds) {
  ++frames_;
  seconds_ += seconds;
  longest_ = std::max(longest_, seconds);
  // One long frame is a hidden tab or a new map, and says nothing of the device.
  const double measured = seconds_ - longest_;
  if (measured < kSpellSeconds || frames_ < kLeastSpellFrames) return;
  const double frame_seconds = measured / (frames_ - 1);
  frames_ = 0;
  seconds_ = longest_ = 0;
  frame_seconds > pace_* kSlowness ? on_slow_spell(frame_seconds) : on_quick_spell(frame_seconds);
}

void QualityGovernor::on_slow_spell(double frame_seconds) {
  quick_spells_ = 0;
  if (std::exchange(is_trying_more_, false)) patience_ = std::min(2 * patience_, kMostPatience);
  if (!descent_) descent_ = {step_, frame_seconds};
  const bool has_gained = frame_seconds * kSlowness < descent_->first_frame_seconds;
  if (!has_gained && step_ - descent_->first_step >= kStepsToTell) {
    // As on a phone that saves power by showing 30 frames a second.
    step_ = descent_->first_step;
    pace_ = frame_seconds;
    descent_.reset();
  } else {
    step_ = std::min(step_ + 1, kLastStep);
  }
}

void QualityGovernor::on_quick_spell(double frame_seconds) {
  descent_.reset();
  if (frame_seconds * kSlowness < pace_) pace_ = std::max(frame_seconds, kWantedFrameSeconds);
  if (++quick_spells_ < patience_ || step_ == 0) return;
  // The last try held, so the device has become quicker.
  if (is_trying_more_) patience_ = kLeastPatience;
  quick_spells_ = 0;
  is_trying_more_ = true;
  --step_;
}

Detail QualityGovernor::detail(Quality setting) const {
  return setting == Quality::automatic ? kDetailSteps[step_] : detail_of(setting);
}

}  // namespace qek::client
