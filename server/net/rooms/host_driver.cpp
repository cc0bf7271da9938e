#include "server/net/rooms/host_driver.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "schemas/wire/packets.hpp"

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
class HostDriver::SocketLink : public Receiver, public host::Link {
 public:
  SocketLink(HostDriver& driver, Channel& channel, const Arrival& arrival, Left left)
      : driver_(driver), channel_(channel), left_(std::move(left)) {
    map_form = arrival.map_form;
    tab = arrival.tab;
    creates_room = arrival.creates_room;
    channel_.limit_frames(kFrameLimit);
    channel_.pace(kLeastWriteBytesPerTick, kReadBytesPerTick);
    driver_.linked_.insert(&channel_);
  }
  ~SocketLink() override {
    const bool was_let_in = was_heard_ || is_let_in();
    driver_.linked_.erase(&channel_);
    driver_.host_.disconnect(*this);
    driver_.report_status();
    left_(!was_let_in);
  }
  SocketLink(const SocketLink&) = delete;
  SocketLink& operator=(const SocketLink&) = delete;

  void receive(const Message& message) override {
    if (message.opcode != Opcode::binary) {
      channel_.close(close_code::kUnsupportedData, "packets are binary messages, not text");
      return driver_.host_.disconnect(*this);
    }
    driver_.host_.receive(*this, message.payload);
    was_heard_ = was_heard_ || is_let_in();
  }

  void send(SharedBytes packet) override { channel_.send(Opcode::binary, std::move(packet)); }
  void close(host::CloseCode code, std::string_view reason) override {
    driver_.linked_.erase(&channel_);
    if (queued_bytes() > kMostBytesBeforeFarewell) return channel_.abort();
    channel_.close(static_cast<uint16_t>(code), reason);
  }
  size_t queued_bytes() const override { return channel_.queued_bytes(); }

 private:
  // The host may keep a link waiting until it knows whose it is, and refuse it then.
  bool is_let_in() const {
    return driver_.linked_.contains(&channel_) && driver_.host_.humans() > 0;
  }

  HostDriver& driver_;
  Channel& channel_;
  Left left_;
  bool was_heard_ = false;  // it was still in after a packet
};

HostDriver::HostDriver(Loop& loop, host::Host& host, store::RecordingWriter& recording,
                       Changed changed)
    : loop_(loop),
      host_(host),
      recording_(recording),
      changed_(std::move(changed)),
      ticker_(loop, kTicksPerSecond, [this] { tick(); }),
      channels_(loop, host::kMaxClientMessageBytes) {
  ticker_.start();
}

void HostDriver::join(Handover socket, const Arrival& arrival, const Left& left) {
  if (!thread_seconds_) thread_seconds_ = thread_cpu_seconds();
  ticker_.start();
  const Result<> adopted = channels_.adopt(std::move(socket), [&](Channel& channel) {
    auto link = std::make_unique<SocketLink>(*this, channel, arrival, left);
    host_.connect(*link, arrival.address);
    report_status();
    return link;
  });
  if (!adopted) left(true);
}

void HostDriver::run_command(const std::string& line, ShellLink::Answered answered) {
  ShellLink& shell = shells_.emplace_back(std::move(answered));
  host_.connect_shell(shell);
  host_.receive(shell, wire::encode(wire::ConsoleLine{line}));
  ticker_.start();
}

void HostDriver::close(const Closure& closure, Callback done) {
  channels_.close_all(closure, [this, done = std::move(done)] {
    when_idle_ = done;
    ticker_.start();
  });
}

RoomMetrics HostDriver::metrics() const {
  const auto& players = host_.state().players;
  const auto is_bot = [](const Player& player) { return player.is_bot; };
  return {.players = host_.humans(),
          .bots = static_cast<int>(std::count_if(players.begin(), players.end(), is_bot)),
          .host = host_.counters(),
          .traffic = loop_.traffic(),
          .broken_websockets = channels_.broken(),
          .skipped_ticks = ticker_.skipped_ticks(),
          .tick_times = tick_times_,
          .thread_times = thread_times_};
}

void HostDriver::tick() {
  const double began = clock_seconds();
  if (host_.humans() > 0) recording_.begin(host_.state());
  host_.tick();
  report_status();
  finish_shells();
  pace_channels();
  recording_.record(host_.last_inputs(), host_.last_events(), host_.state());
  if (std::vector<Node> unused = disposal_.take(); !unused.empty()) {
    freeing_.run([unused = std::move(unused)]() mutable { unused.clear(); });
  }
  measure_tick(began);
  // Commands wait for the next tick anyway.
  if (!host_.is_idle() || !shells_.empty()) return loop_.gather_until(*ticker_.due());
  recording_.finish(host_.state());
  ticker_.stop();
  thread_seconds_.reset();
  if (when_idle_) std::exchange(when_idle_, {})();
}

void HostDriver::report_status() {
  if (status_.players == host_.humans() && status_.map == host_.state().map_name) return;
  status_ = {host_.humans(), host_.state().map_name};
  changed_(status_);
}

void HostDriver::finish_shells() {
  shells_.remove_if([&](ShellLink& shell) {
    const bool is_done = shell.deliver();
    if (is_done) host_.disconnect(shell);
    return is_done;
  });
}

void HostDriver::pace_channels() {
  const auto is_behind = [](const Channel* channel) {
    return channel->queued_bytes() > kLeastWriteBytesPerTick;
  };
  const size_t behind = std::count_if(linked_.begin(), linked_.end(), is_behind);
  const size_t share = std::clamp(kRoomWriteBytesPerTick / std::max<size_t>(behind, 1),
                                  kLeastWriteBytesPerTick, kMostWriteBytesPerTick);
  for (Channel* channel : linked_) {
    channel->pace(is_behind(channel) ? share : kLeastWriteBytesPerTick, kReadBytesPerTick);
    channel->flush();
  }
}

void HostDriver::measure_tick(double began) {
  tick_times_.add(clock_seconds() - began);
  const double now = thread_cpu_seconds();
  if (thread_seconds_) thread_times_.add(now - *thread_seconds_);
  thread_seconds_ = now;
}

}  // namespace qek::net
