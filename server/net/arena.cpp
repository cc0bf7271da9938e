#include "server/net/arena.hpp"

#include <ctime>
#include <utility>

namespace qek::net {
namespace {

// Twice the host's limit on packets, so that a flood of those gets the host's own answer.
constexpr RateLimit kFrameLimit{2000, 4000};

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace

// One client: the receiver of its channel, and a link to the host.
class Arena::Seat : public Receiver, public host::Link {
 public:
  Seat(Arena& arena, Channel& channel) : arena_(arena), channel_(channel) {
    channel_.limit_frames(kFrameLimit);
    arena_.channels_.insert(&channel_);
  }
  ~Seat() override {
    arena_.channels_.erase(&channel_);
    arena_.host_.disconnect(*this);
  }
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  void receive(const Message& message) override {
    if (message.opcode == Opcode::binary) return arena_.host_.receive(*this, message.payload);
    channel_.close(close_code::kUnsupportedData, "packets are binary messages, not text");
    arena_.host_.disconnect(*this);
  }

  void send(SharedBytes packet) override { channel_.send(Opcode::binary, std::move(packet)); }
  void close(host::CloseCode code, std::string_view reason) override {
    channel_.close(static_cast<uint16_t>(code), reason);
  }
  size_t queued_bytes() const override { return channel_.queued_bytes(); }

 private:
  Arena& arena_;
  Channel& channel_;
};

Arena::Arena(Loop& loop, host::Host& host, store::RecordingWriter& recording)
    : loop_(loop),
      host_(host),
      recording_(recording),
      ticker_(loop, kTicksPerSecond, [this] { tick(); }) {
  ticker_.start();
}

std::unique_ptr<Receiver> Arena::join(Channel& channel, std::string address,
                                      wire::MapForm map_form) {
  if (!thread_seconds_) thread_seconds_ = thread_cpu_seconds();
  auto seat = std::make_unique<Seat>(*this, channel);
  seat->map_form = map_form;
  host_.connect(*seat, std::move(address));
  ticker_.start();
  return seat;
}

void Arena::wind_down(Callback done) {
  when_idle_ = std::move(done);
  ticker_.start();
}

void Arena::tick() {
  const double began = clock_seconds();
  if (host_.humans() > 0) recording_.begin(host_.state());
  host_.tick();
  for (Channel* channel : channels_) channel->flush();
  recording_.record(host_.last_inputs(), host_.last_events(), host_.state());
  measure_tick(began);
  // Commands wait for the next tick anyway.
  if (!host_.is_idle()) return loop_.gather_until(*ticker_.due());
  recording_.finish(host_.state());
  ticker_.stop();
  thread_seconds_.reset();
  if (when_idle_) std::exchange(when_idle_, {})();
}

void Arena::measure_tick(double began) {
  tick_times_.add(clock_seconds() - began);
  const double now = thread_cpu_seconds();
  if (thread_seconds_) thread_times_.add(now - *thread_seconds_);
  thread_seconds_ = now;
}

}  // namespace qek::net
