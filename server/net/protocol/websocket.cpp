#include "server/net/protocol/websocket.hpp"

#include "schemas/text.hpp"

namespace qek::net {
namespace {

constexpr size_t kCloseCodeBytes = 2;

// Those of RFC 6455 section 7.4, and the three that IANA has registered since.
bool may_be_sent(uint16_t code) {
  return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
         (code >= 3000 && code <= 4999);
}

}  // namespace

WebSocket::WebSocket(Role role, size_t max_message_bytes, Outbox& outbox)
    : role_(role), outbox_(outbox), reader_(role, max_message_bytes) {}

std::optional<Message> WebSocket::receive(ByteView& input) {
  while (!input.empty() && !is_closed()) {
    const FrameReader::Outcome outcome = reader_.read(input);
    if (const auto* violation = std::get_if<Closure>(&outcome)) fail_connection(*violation);
    const auto* message = std::get_if<Message>(&outcome);
    if (message == nullptr) continue;
    if (message->opcode == Opcode::close) receive_close(message->payload);
    if (!is_open() || message->opcode == Opcode::pong) continue;
    if (message->opcode != Opcode::ping) return *message;
    write_frame(outbox_, role_, Opcode::pong, message->payload);
  }
  input = {};
  return std::nullopt;
}

void WebSocket::send(Opcode opcode, SharedBytes payload) {
  if (is_open()) write_frame(outbox_, role_, opcode, std::move(payload));
}

void WebSocket::ping() {
  if (is_open()) write_frame(outbox_, role_, Opcode::ping, ByteView());
}

void WebSocket::close(uint16_t code, std::string_view reason) {
  if (!is_open()) return;
  phase_ = Phase::closing;
  closure_ = {code, printable(reason, kMaxControlPayloadBytes - kCloseCodeBytes)};
  Bytes payload;
  if (code != close_code::kNoneGiven) {
    payload = {static_cast<uint8_t>(code >> 8), static_cast<uint8_t>(code)};
    append_bytes(payload, bytes_of(closure_.reason));
  }
  write_frame(outbox_, role_, Opcode::close, payload);
}

void WebSocket::receive_close(ByteView payload) {
  uint16_t code = close_code::kNoneGiven;
  std::string_view reason;
  if (payload.size() >= kCloseCodeBytes) {
    code = static_cast<uint16_t>(payload[0] << 8 | payload[1]);
    reason = text_of(payload.subspan(kCloseCodeBytes));
  }
  if (!payload.empty() && !may_be_sent(code)) {
    return fail_connection({close_code::kProtocolError, "the close code is not valid"});
  }
  if (!is_utf8(reason)) {
    return fail_connection({close_code::kInvalidData, "the close reason is not UTF-8"});
  }
  close(code, reason);
  phase_ = Phase::closed;
}

void WebSocket::fail_connection(const Closure& violation) {
  close(violation.code, violation.reason);
  phase_ = Phase::closed;
  peer_broke_protocol_ = true;
}

}  // namespace qek::net
