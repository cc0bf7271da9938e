#pragma once

#include "server/net/io/handover.hpp"
#include "server/net/io/loop.hpp"
#include "server/net/protocol/outbox.hpp"

namespace qek::net {

// A socket with an outbox, so that writing never waits, and with a way to end that loses nothing.
class Stream {
 public:
  // `ended` is the last callback of all, and may destroy the stream.
  Stream(Loop& loop, Socket socket, Callback ended);

  const Address& peer() const { return socket_.peer(); }

  // Reads once. The bytes stay valid until the next read.
  void read(std::function<void(ByteView)> done);

  Outbox& outbox() { return outbox_; }
  const Outbox& outbox() const { return outbox_; }
  // Writes what the kernel takes now, and the rest when it can.
  void flush();
  // Flushes, and calls back when the outbox is empty.
  void drain(Callback drained);
  // Lets only so many bytes be written until the next call.
  static constexpr size_t kUnpaced = SIZE_MAX;
  void pace(size_t bytes) { allowance_ = bytes; }
  // Goes up whenever a peer that had fallen behind takes more.
  uint64_t resumed_writes() const { return resumed_writes_; }

  // Sends what is left and waits a little for the peer to hang up. Closing with its bytes unread
  // would reset the connection, and that can destroy our last words on their way.
  void finish();
  void abort();
  // Ends the stream but not its connection, which leaves with what the outbox holds.
  SharedHandover hand_over(Bytes unread, std::shared_ptr<void> place);
  bool is_open() const { return phase_ == Phase::open; }

 private:
  enum class Phase : uint8_t { open, finishing, lingering, ended };

  void receive(ByteView bytes);
  void wait_to_write();

  Socket socket_;
  Timer end_timer_;
  Outbox outbox_;
  Callback ended_;
  Callback drained_;
  std::function<void(ByteView)> reader_;
  Phase phase_ = Phase::open;
  bool is_reading_ = false;
  bool is_waiting_to_write_ = false;
  size_t allowance_ = kUnpaced;
  bool is_held_back_ = false;  // by the allowance
  uint64_t resumed_writes_ = 0;
};

}  // namespace qek::net
