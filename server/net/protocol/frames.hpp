#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "schemas/bytes.hpp"
#include "server/net/protocol/outbox.hpp"

// The framing of RFC 6455, section 5.
namespace qek::net {

inline constexpr size_t kMaxControlPayloadBytes = 125;

// Clients mask their frames, and servers do not.
enum class Role : uint8_t { server, client };

enum class Opcode : uint8_t { continuation, text, binary, close = 8, ping, pong };

namespace close_code {
inline constexpr uint16_t kNormal = 1000;
inline constexpr uint16_t kGoingAway = 1001;
inline constexpr uint16_t kProtocolError = 1002;
inline constexpr uint16_t kUnsupportedData = 1003;
inline constexpr uint16_t kNoneGiven = 1005;       // never on the wire
inline constexpr uint16_t kConnectionLost = 1006;  // never on the wire
inline constexpr uint16_t kInvalidData = 1007;
inline constexpr uint16_t kPolicyViolation = 1008;
inline constexpr uint16_t kTooLarge = 1009;
inline constexpr uint16_t kTryLater = 1013;
}  // namespace close_code

// Why a WebSocket ends.
struct Closure {
  uint16_t code = close_code::kConnectionLost;
  std::string reason;

  bool operator==(const Closure&) const = default;
};

// A whole message, however many fragments it came in, or one control frame.
struct Message {
  Opcode opcode = Opcode::binary;
  ByteView payload;  // valid until the next read
};

void write_frame(Outbox& out, Role sender, Opcode opcode, ByteView payload);
void write_frame(Outbox& out, Role sender, Opcode opcode, SharedBytes payload);

// Puts messages together from bytes that may be split anywhere.
class FrameReader {
 public:
  // A Closure says which rule the peer broke, after which nothing more may be read.
  using Outcome = std::variant<std::monostate, Message, Closure>;

  FrameReader(Role reader, size_t max_message_bytes);

  // Takes bytes from the front of `input` until it has an outcome or there are none left.
  Outcome read(ByteView& input);
  uint64_t frames_read() const { return frames_read_; }

 private:
  struct Frame {
    Opcode opcode = Opcode::continuation;
    bool is_final = false;
    uint64_t size = 0;
    uint64_t bytes_read = 0;
    std::array<uint8_t, 4> mask{};
  };

  std::optional<Closure> read_header(ByteView& input);
  std::optional<Closure> check_first_bytes() const;
  std::optional<Closure> begin_frame();
  Outcome read_payload(Frame& frame, ByteView& input);
  bool check_new_text(bool is_whole);

  Role role_;
  size_t max_message_bytes_;
  uint64_t frames_read_ = 0;
  Bytes header_;
  std::optional<Frame> frame_;        // set between a header and the end of its payload
  std::optional<Opcode> unfinished_;  // the kind of message that awaits its final fragment
  Bytes message_;
  size_t text_bytes_checked_ = 0;
  Bytes control_;
};

}  // namespace qek::net
