#include "server/net/io/channel.hpp"

#include <algorithm>
#include <utility>

namespace qek::net {
namespace {

constexpr auto kPingPeriod = std::chrono::seconds(5);
constexpr int kSilentPeriodsUntilDead = 4;
constexpr auto kCloseAnswerTime = std::chrono::seconds(3);
// A peer that sends and never reads is not heard past this, so its pongs cannot fill memory.
constexpr size_t kMaxQueuedWhileReading = 64 << 20;

}  // namespace

Channel::Channel(Loop& loop, Stream& stream, Role role, size_t max_message_bytes)
    : stream_(stream), socket_(role, max_message_bytes, stream.outbox()), timer_(loop) {}

void Channel::start(ByteView unread, Receiver& receiver, Callback stopped) {
  receiver_ = &receiver;
  stopped_ = std::move(stopped);
  if (socket_.is_open()) watch_for_silence();
  receive(unread);
}

void Channel::close(uint16_t code, std::string_view reason) {
  if (!socket_.is_open()) return;
  socket_.close(code, reason);
  pace(Stream::kUnpaced, Stream::kUnpaced);
  stream_.flush();
  timer_.after(kCloseAnswerTime, [this] { stream_.finish(); });
}

void Channel::pace(size_t write_bytes, size_t read_bytes) {
  stream_.pace(write_bytes);
  read_allowance_ = read_bytes;
  if (std::exchange(is_paused_, false)) read_on();
}

void Channel::receive(ByteView bytes) {
  if (read_allowance_ != Stream::kUnpaced)
    read_allowance_ -= std::min(read_allowance_, bytes.size());
  silent_periods_ = -1;  // the period that is under way does not count
  const uint64_t frames_before = socket_.frames_read();
  while (const auto message = socket_.receive(bytes)) receiver_->receive(*message);
  const auto frames = static_cast<double>(socket_.frames_read() - frames_before);
  if (frame_limit_ && !frame_limit_->allows(clock_seconds(), frames)) {
    socket_.fail_connection({close_code::kPolicyViolation, "too many frames, counting pings"});
  }
  if (socket_.is_closed()) {
    stream_.finish();
    return stopped_();
  }
  stream_.flush();
  if (queued_bytes() <= kMaxQueuedWhileReading) return read_on();
  stream_.drain([this] { read_on(); });
}

void Channel::read_on() {
  is_paused_ = read_allowance_ == 0;
  if (is_paused_) return;
  stream_.read([this](ByteView bytes) { receive(bytes); });
}

void Channel::watch_for_silence() {
  timer_.after(kPingPeriod, [this, resumed_writes = stream_.resumed_writes()] {
    // Our ping waits behind a long download, but a peer that takes the download is alive.
    silent_periods_ = stream_.resumed_writes() == resumed_writes ? silent_periods_ + 1 : 0;
    if (silent_periods_ == kSilentPeriodsUntilDead) return stream_.abort();
    if (silent_periods_ > 0) socket_.ping();
    stream_.flush();
    watch_for_silence();
  });
}

}  // namespace qek::net
