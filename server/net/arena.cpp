#include "server/net/arena.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace qek::net {
namespace {

// Twice the host's limit on packets, so that a flood of those gets the host's own answer.
constexpr RateLimit kFrameLimit{2000, 4000};
// Copying to and from the kernel is the tick thread's work too.
constexpr size_t kRoomWriteBytesPerTick = 2 << 20;
constexpr size_t kMostWriteBytesPerTick = 1 << 20;  // for one client
constexpr size_t kLeastWriteBytesPerTick = 32 << 10;
constexpr size_t kReadBytesPerTick = 64 << 10;
// A dropped client with more than this to read would keep it in memory, and never reach the reason.
constexpr size_t kMostBytesBeforeFarewell = 8 << 20;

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
    channel_.pace(kLeastWriteBytesPerTick, kReadBytesPerTick);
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
    arena_.channels_.erase(&channel_);
    if (queued_bytes() > kMostBytesBeforeFarewell) return channel_.abort();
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

std::unique_ptr<Receiver> Arena::join(Channel& channel, std::string address, wire::MapForm map_form,
                                      std::string tab) {
  if (!thread_seconds_) thread_seconds_ = thread_cpu_seconds();
  auto seat = std::make_unique<Seat>(*this, channel);
  seat->map_form = map_form;
  seat->tab = std::move(tab);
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
  pace_channels();
  recording_.record(host_.last_inputs(), host_.last_events(), host_.state());
  if (std::vector<Node> unused = disposal_.take(); !unused.empty()) {
    freeing_.run([unused = std::move(unused)]() mutable { unused.clear(); });
  }
  measure_tick(began);
  // Commands wait for the next tick anyway.
  if (!host_.is_idle()) return loop_.gather_until(*ticker_.due());
  recording_.finish(host_.state());
  ticker_.stop();
  thread_seconds_.reset();
  if (when_idle_) std::exchange(when_idle_, {})();
}

void Arena::pace_channels() {
  const auto is_behind = [](const Channel* channel) {
    return channel->queued_bytes() > kLeastWriteBytesPerTick;
  };
  const size_t behind = std::count_if(channels_.begin(), channels_.end(), is_behind);
  const size_t share = std::clamp(kRoomWriteBytesPerTick / std::max<size_t>(behind, 1),
                                  kLeastWriteBytesPerTick, kMostWriteBytesPerTick);
  for (Channel* channel : channels_) {
    channel->pace(is_behind(channel) ? share : kLeastWriteBytesPerTick, kReadBytesPerTick);
    channel->flush();
  }
}

void Arena::measure_tick(double began) {
  tick_times_.add(clock_seconds() - began);
  const double now = thread_cpu_seconds();
  if (thread_seconds_) thread_times_.add(now - *thread_seconds_);
  thread_seconds_ = now;
}

}  // namespace qek::net
