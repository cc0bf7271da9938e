#pragma once

#include "server/limits/rate_limit.hpp"
#include "server/net/io/stream.hpp"
#include "server/net/protocol/websocket.hpp"

namespace qek::net {

// Whoever is at our end of a channel.
class Receiver {
 public:
  virtual ~Receiver() = default;
  virtual void receive(const Message& message) = 0;
};

// A WebSocket on a stream, at either end. It pings a silent peer, and drops one that stays silent.
class Channel {
 public:
  Channel(Loop& loop, Stream& stream, Role role, size_t max_message_bytes);

  // Begins with what was read after the handshake. `stopped` is called when the peer has closed,
  // after which the receiver is not used; if the connection is lost, the stream just ends.
  void start(ByteView unread, Receiver& receiver, Callback stopped);

  // Pings and fragments take time too, and never reach the receiver for it to count.
  void limit_frames(RateLimit limit) { frame_limit_ = limit; }

  // Until the next call, it writes at most so many bytes, and stops reading once it has had so
  // many.
  void pace(size_t write_bytes, size_t read_bytes);

  // Only queues the message, so that many can leave in one write.
  void send(Opcode opcode, SharedBytes payload) { socket_.send(opcode, std::move(payload)); }
  void flush() { stream_.flush(); }
  // For a peer that is too far behind to hear a reason.
  void abort() { stream_.abort(); }
  void close(uint16_t code, std::string_view reason);

  size_t queued_bytes() const { return stream_.outbox().size(); }
  const WebSocket& socket() const { return socket_; }

 private:
  void receive(ByteView bytes);
  void read_on();
  void watch_for_silence();

  Stream& stream_;
  WebSocket socket_;
  Timer timer_;
  Receiver* receiver_ = nullptr;
  Callback stopped_;
  std::optional<RateLimit> frame_limit_;
  size_t read_allowance_ = Stream::kUnpaced;
  bool is_paused_ = false;
  int silent_periods_ = 0;
};

}  // namespace qek::net
