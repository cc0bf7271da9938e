#include "server/host/clients/command_queue.hpp"

#include <algorithm>
#include <utility>

namespace qek::host {
namespace {

constexpr size_t kMaxQueued = 32;
// Catching up leaves this many, to ride out the jitter that caused the wait.
constexpr int kCushion = 2;
// Late commands come in a burst. Time not made up by then is gone, so none can be saved for a dash.
constexpr int kCatchUpTicks = kTicksPerSecond;

}  // namespace

void CommandQueue::push(uint32_t sequence, Command command) {
  queue_.push_back({sequence, command});
  if (queue_.size() > kMaxQueued) drop_oldest();
}

std::span<const Command> CommandQueue::take(bool may_wait) {
  if (queue_.empty()) {
    report_.fewest_spare = -1;
    steady_ticks_ = 0;
    if (may_wait || waited_ticks_ < kStallTicks) {
      waited_ticks_ = std::min(waited_ticks_ + 1, kStallTicks);
      owed_ticks_ = std::min(owed_ticks_ + 1, kStallTicks);
      return {};
    }
    ++replaced_ticks_;
    ticks_since_idle_ = 0;
    report_.stalled = true;
    return {&idle_, 1};
  }

  waited_ticks_ = 0;
  if (steady_ticks_ < kCatchUpTicks) {
    ++steady_ticks_;
  } else {
    owed_ticks_ = 0;
  }
  // A hidden tab never sends what was replaced, so that debt lapses however uneven the link is.
  if (ticks_since_idle_ < kCatchUpTicks) {
    ++ticks_since_idle_;
  } else {
    replaced_ticks_ = 0;
  }
  while (replaced_ticks_ > 0 && std::ssize(queue_) > owed_ticks_ + kCushion) drop_oldest();

  size_t count = 0;
  taken_[count++] = pop();
  if (owed_ticks_ > 0 && std::ssize(queue_) > kCushion) {
    --owed_ticks_;
    taken_[count++] = pop();
  }
  report_.fewest_spare = std::min(report_.fewest_spare, static_cast<int8_t>(queue_.size()));
  return {taken_.data(), count};
}

CommandQueue::Report CommandQueue::take_report() {
  return std::exchange(report_, {.acknowledged = report_.acknowledged});
}

Command CommandQueue::pop() {
  const Queued next = queue_.front();
  queue_.pop_front();
  report_.acknowledged = next.sequence;
  idle_ = {next.command.aim, static_cast<uint16_t>(next.command.buttons & button::kEditing)};
  return next.command;
}

void CommandQueue::drop_oldest() {
  pop();
  replaced_ticks_ = std::max<int64_t>(replaced_ticks_ - 1, 0);
  report_.stalled = true;
}

}  // namespace qek::host
