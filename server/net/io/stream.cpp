#include "server/net/io/stream.hpp"

#include <algorithm>
#include <utility>

namespace qek::net {
namespace {

// A map goes out in turns of this size, so that a tick never waits behind one.
constexpr size_t kMaxBytesPerTurn = 64 << 10;
constexpr auto kFinishingTime = std::chrono::seconds(5);

}  // namespace

Stream::Stream(Loop& loop, Socket socket, Callback ended)
    : socket_(std::move(socket)), end_timer_(loop), ended_(std::move(ended)) {}

void Stream::read(std::function<void(ByteView)> done) {
  reader_ = std::move(done);
  if (std::exchange(is_reading_, true)) return;
  socket_.read([this](ByteView bytes) { receive(bytes); });
}

void Stream::receive(ByteView bytes) {
  is_reading_ = false;
  if (bytes.empty()) return abort();
  if (is_open()) return std::exchange(reader_, {})(bytes);
  if (phase_ == Phase::lingering) read({});
}

void Stream::flush() {
  if (is_waiting_to_write_ || phase_ == Phase::ended) return;
  for (size_t turn = kMaxBytesPerTurn; !outbox_.empty();) {
    if (allowance_ == 0) {
      is_held_back_ = true;
      return;
    }
    const ByteView bytes =
        outbox_.front().first(std::min({outbox_.front().size(), turn, allowance_}));
    const auto written = socket_.write(bytes);
    if (!written) return abort();
    outbox_.consume(*written);
    turn -= *written;
    if (allowance_ != kUnpaced) allowance_ -= *written;
    if (*written > 0 && std::exchange(is_held_back_, false)) ++resumed_writes_;
    if (*written < bytes.size() || turn == 0) return wait_to_write();
  }
  if (phase_ != Phase::finishing) return;
  phase_ = Phase::lingering;
  socket_.end_writing();
  read({});
}

void Stream::drain(Callback drained) {
  drained_ = std::move(drained);
  flush();
  if (!is_waiting_to_write_) wait_to_write();
}

void Stream::wait_to_write() {
  is_waiting_to_write_ = true;
  socket_.when_writable([this] {
    is_waiting_to_write_ = false;
    ++resumed_writes_;
    flush();
    if (is_open() && outbox_.empty() && drained_) std::exchange(drained_, {})();
  });
}

void Stream::finish() {
  if (!is_open()) return;
  phase_ = Phase::finishing;
  allowance_ = kUnpaced;
  end_timer_.after(kFinishingTime, ended_);
  flush();
}

void Stream::abort() {
  phase_ = Phase::ended;
  end_timer_.after({}, ended_);
}

SharedHandover Stream::hand_over(Bytes unread, std::shared_ptr<void> place) {
  Bytes unsent;
  for (; !outbox_.empty(); outbox_.consume(outbox_.front().size())) {
    append_bytes(unsent, outbox_.front());
  }
  abort();
  return std::make_shared<Handover>(
      Handover{socket_.release(), std::move(unsent), std::move(unread), std::move(place)});
}

}  // namespace qek::net
