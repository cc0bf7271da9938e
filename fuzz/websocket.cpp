// A peer's frames, read by each end of a WebSocket.

#include "server/net/protocol/websocket.hpp"

#include "fuzz/target.hpp"
#include "schemas/text.hpp"

namespace qek::fuzz {
namespace {

constexpr size_t kMessageLimit = 512;

Bytes drain(net::Outbox& outbox) {
  Bytes bytes;
  for (; !outbox.empty(); outbox.consume(outbox.front().size())) {
    append_bytes(bytes, outbox.front());
  }
  return bytes;
}

struct Heard {
  std::vector<Bytes> messages;
  uint16_t close_code = 0;

  bool operator==(const Heard&) const = default;
};

void require_valid_frames(ByteView frames, net::Role reader) {
  net::Outbox unread;
  net::WebSocket peer(reader, kMessageLimit, unread);
  while (!frames.empty()) peer.receive(frames);
  require(!peer.peer_broke_protocol(), "our pongs and closes keep to the protocol");
}

Heard listen_to(ByteView input, net::Role role, size_t piece_bytes) {
  net::Outbox outbox;
  net::WebSocket socket(role, kMessageLimit, outbox);
  Heard heard;
  for (ByteView piece : pieces_of(input, piece_bytes)) {
    while (const auto message = socket.receive(piece)) {
      require(message->payload.size() <= kMessageLimit, "a message is within the limit");
      require(message->opcode == net::Opcode::binary || is_utf8(text_of(message->payload)),
              "a text message is UTF-8");
      heard.messages.emplace_back(message->payload.begin(), message->payload.end());
    }
  }
  heard.close_code = socket.closure().code;
  require_valid_frames(drain(outbox),
                       role == net::Role::server ? net::Role::client : net::Role::server);
  return heard;
}

void run_websocket(ByteView input) {
  for (const net::Role role : {net::Role::server, net::Role::client}) {
    require(listen_to(input, role, input.size()) == listen_to(input, role, 1 + input.size() % 7),
            "the messages are the same however the bytes are split");
  }
}

std::vector<Bytes> websocket_seeds() {
  // "He", a ping, and "llo", unmasked.
  std::vector<Bytes> seeds{{0x01, 2, 'H', 'e', 0x89, 0, 0x80, 3, 'l', 'l', 'o'}};
  for (const net::Role role : {net::Role::server, net::Role::client}) {
    net::Outbox outbox;
    net::WebSocket socket(role, kMessageLimit, outbox);
    socket.send(net::Opcode::text, share(copy_of("grüße, 世界 🚀")));
    socket.ping();
    socket.send(net::Opcode::binary, share(Bytes(200, 7)));
    socket.close(net::close_code::kNormal, "goodbye");
    seeds.push_back(drain(outbox));
  }
  return seeds;
}

}  // namespace

Target websocket_target() { return {"websocket", run_websocket, websocket_seeds, 2048}; }

}  // namespace qek::fuzz
