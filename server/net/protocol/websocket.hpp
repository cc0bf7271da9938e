#pragma once

#include <optional>
#include <string_view>

#include "server/net/protocol/frames.hpp"

namespace qek::net {

// One end of a WebSocket after its handshake: bytes in, messages out. It answers pings and does the
// closing handshake itself, by writing to the outbox.
class WebSocket {
 public:
  WebSocket(Role role, size_t max_message_bytes, Outbox& outbox);

  // Takes bytes from the front of `input` up to the end of the next text or binary message.
  std::optional<Message> receive(ByteView& input);

  // These three do nothing unless the socket is open.
  void send(Opcode opcode, SharedBytes payload);
  void ping();
  void close(uint16_t code, std::string_view reason);
  // Closes without waiting for the peer's answer, and reads no more.
  void fail_connection(const Closure& violation);

  uint64_t frames_read() const { return reader_.frames_read(); }
  bool is_open() const { return phase_ == Phase::open; }
  // Nothing more is expected from the peer, so the connection may end once the outbox is empty.
  bool is_closed() const { return phase_ == Phase::closed; }
  // The word of whichever end closed first.
  const Closure& closure() const { return closure_; }
  bool peer_broke_protocol() const { return peer_broke_protocol_; }

 private:
  enum class Phase : uint8_t { open, closing, closed };

  void receive_close(ByteView payload);

  Role role_;
  Outbox& outbox_;
  FrameReader reader_;
  Phase phase_ = Phase::open;
  Closure closure_;
  bool peer_broke_protocol_ = false;
};

}  // namespace qek::net
