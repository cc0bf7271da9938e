#include "server/net/io/ticker.hpp"

namespace qek::net {
namespace {

constexpr auto kMaxTickBacklog = std::chrono::milliseconds(250);

}  // namespace

Ticker::Ticker(Loop& loop, int ticks_per_second, Callback tick)
    : timer_(loop),
      period_(Clock::duration(std::chrono::seconds(1)) / ticks_per_second),
      tick_(std::move(tick)) {}

void Ticker::start() {
  if (due_) return;
  due_ = Clock::now();
  schedule();
}

void Ticker::stop() {
  due_.reset();
  timer_.cancel();
}

void Ticker::schedule() {
  timer_.at(*due_, [this] {
    const Clock::duration backlog = Clock::now() - *due_;
    if (backlog > kMaxTickBacklog) {
      skipped_ticks_ += backlog / period_;
      *due_ += backlog;
    }
    *due_ += period_;
    schedule();
    tick_();
  });
}

}  // namespace qek::net
