#include "server/net/protocol/frames.hpp"

#include <algorithm>
#include <utility>

#include "schemas/text.hpp"
#include "server/net/protocol/secrets.hpp"

namespace qek::net {
namespace {

using FrameMask = std::array<uint8_t, 4>;

// The first byte of a frame.
constexpr uint8_t kFinalBit = 0x80;
constexpr uint8_t kReservedBits = 0x70;
constexpr uint8_t kOpcodeBits = 0x0f;
// The second byte: a size, or one of two values that say how long the size is.
constexpr uint8_t kMaskedBit = 0x80;
constexpr uint8_t kSizeBits = 0x7f;
constexpr uint8_t kSizeIn16Bits = 126;
constexpr uint8_t kSizeIn64Bits = 127;

constexpr size_t kFirstBytes = 2;
constexpr size_t kMaxFrameHeaderBytes = 14;

bool is_control(Opcode opcode) { return opcode >= Opcode::close; }

size_t extended_size_bytes(uint8_t second_byte) {
  const uint8_t size = second_byte & kSizeBits;
  if (size == kSizeIn64Bits) return sizeof(uint64_t);
  return size == kSizeIn16Bits ? sizeof(uint16_t) : 0;
}

void apply_mask(std::span<uint8_t> bytes, FrameMask mask, uint64_t offset) {
  for (uint8_t& byte : bytes) byte ^= mask[offset++ % mask.size()];
}

void write_frame_header(Outbox& out, Role sender, Opcode opcode, uint64_t size) {
  std::array<uint8_t, kMaxFrameHeaderBytes> header{};
  header[0] = kFinalBit | static_cast<uint8_t>(opcode);
  header[1] = size > UINT16_MAX ? kSizeIn64Bits : std::min<uint64_t>(size, kSizeIn16Bits);
  if (sender == Role::client) header[1] |= kMaskedBit;
  const size_t end = kFirstBytes + extended_size_bytes(header[1]);
  for (size_t i = end; i > kFirstBytes; size >>= 8) header[--i] = static_cast<uint8_t>(size);
  out.append(ByteView(header.data(), end));
}

// Whether more bytes could make this valid UTF-8. A first byte narrows the range of the second from
// one end only, so the lowest or the highest continuation byte fits if any does.
bool could_become_utf8(std::string_view start) {
  for (size_t missing = 0; missing <= 3; ++missing) {
    for (const char filler : {'\x80', '\xbf'}) {
      if (is_utf8(concat(start, std::string(missing, filler)))) return true;
    }
  }
  return false;
}

Closure protocol_error(std::string reason) {
  return {close_code::kProtocolError, std::move(reason)};
}

}  // namespace

void write_frame(Outbox& out, Role sender, Opcode opcode, ByteView payload) {
  write_frame_header(out, sender, opcode, payload.size());
  if (sender == Role::server) return out.append(payload);
  FrameMask mask{};
  fill_unpredictably(mask);
  Bytes masked(payload.begin(), payload.end());
  apply_mask(masked, mask, 0);
  out.append(mask);
  out.append(masked);
}

void write_frame(Outbox& out, Role sender, Opcode opcode, SharedBytes payload) {
  if (sender == Role::client) return write_frame(out, sender, opcode, ByteView(*payload));
  write_frame_header(out, sender, opcode, payload->size());
  out.append(std::move(payload));
}

FrameReader::FrameReader(Role reader, size_t max_message_bytes)
    : role_(reader), max_message_bytes_(max_message_bytes) {}

FrameReader::Outcome FrameReader::read(ByteView& input) {
  while (!input.empty()) {
    if (auto violation = read_header(input)) return std::move(*violation);
    if (!frame_) break;
    Outcome outcome = read_payload(*frame_, input);
    if (!std::holds_alternative<std::monostate>(outcome)) return outcome;
  }
  return {};
}

std::optional<Closure> FrameReader::read_header(ByteView& input) {
  const size_t mask_bytes = role_ == Role::server ? sizeof(FrameMask) : 0;
  while (!frame_ && !input.empty()) {
    header_.push_back(input.front());
    input = input.subspan(1);
    if (header_.size() < kFirstBytes) continue;
    if (header_.size() == kFirstBytes) {
      if (auto violation = check_first_bytes()) return violation;
    }
    if (header_.size() == kFirstBytes + extended_size_bytes(header_[1]) + mask_bytes) {
      return begin_frame();
    }
  }
  return std::nullopt;
}

std::optional<Closure> FrameReader::check_first_bytes() const {
  const auto opcode = static_cast<Opcode>(header_[0] & kOpcodeBits);
  if ((header_[0] & kReservedBits) != 0) return protocol_error("a reserved bit is set");
  if (opcode > (is_control(opcode) ? Opcode::pong : Opcode::binary)) {
    return protocol_error("the opcode is reserved");
  }
  if (((header_[1] & kMaskedBit) != 0) != (role_ == Role::server)) {
    return protocol_error("clients must mask their frames, and servers must not");
  }
  if (is_control(opcode)) {
    if ((header_[0] & kFinalBit) == 0) return protocol_error("a control frame is fragmented");
    if ((header_[1] & kSizeBits) > kMaxControlPayloadBytes) {
      return protocol_error("a control frame is over 125 bytes");
    }
  } else if (opcode == Opcode::continuation && !unfinished_) {
    return protocol_error("a fragment continues no message");
  } else if (opcode != Opcode::continuation && unfinished_) {
    return protocol_error("a message began inside another");
  }
  return std::nullopt;
}

std::optional<Closure> FrameReader::begin_frame() {
  Frame frame{.opcode = static_cast<Opcode>(header_[0] & kOpcodeBits),
              .is_final = (header_[0] & kFinalBit) != 0};
  ByteReader rest(ByteView(header_).subspan(kFirstBytes));
  const ByteView extended_size = rest.take(extended_size_bytes(header_[1]));
  if (extended_size.empty()) frame.size = header_[1] & kSizeBits;
  for (const uint8_t byte : extended_size) frame.size = frame.size << 8 | byte;
  if (role_ == Role::server) {
    for (uint8_t& byte : frame.mask) byte = rest.read<uint8_t>();
  }
  header_.clear();
  if (frame.size > INT64_MAX) return protocol_error("a frame's length has its top bit set");

  if (is_control(frame.opcode)) {
    control_.clear();
  } else {
    if (frame.opcode != Opcode::continuation) {
      unfinished_ = frame.opcode;
      message_.clear();
      text_bytes_checked_ = 0;
    }
    if (frame.size > max_message_bytes_ - message_.size()) {
      return Closure{close_code::kTooLarge,
                     concat("a message may be at most ", max_message_bytes_, " bytes")};
    }
  }
  frame_ = frame;
  ++frames_read_;
  return std::nullopt;
}

FrameReader::Outcome FrameReader::read_payload(Frame& frame, ByteView& input) {
  const size_t count = std::min<uint64_t>(frame.size - frame.bytes_read, input.size());
  Bytes& payload = is_control(frame.opcode) ? control_ : message_;
  append_bytes(payload, input.first(count));
  input = input.subspan(count);
  if (role_ == Role::server) {
    apply_mask(std::span(payload).last(count), frame.mask, frame.bytes_read);
  }
  frame.bytes_read += count;

  const Opcode opcode =
      is_control(frame.opcode) ? frame.opcode : unfinished_.value_or(frame.opcode);
  const bool is_whole = frame.bytes_read == frame.size && frame.is_final;
  if (frame.bytes_read == frame.size) frame_.reset();
  if (opcode == Opcode::text && !check_new_text(is_whole)) {
    return Closure{close_code::kInvalidData, "the text is not UTF-8"};
  }
  if (!is_whole) return {};
  if (!is_control(opcode)) unfinished_.reset();
  return Message{opcode, payload};
}

// Fails at the first wrong byte, without waiting for the end of the message.
bool FrameReader::check_new_text(bool is_whole) {
  const std::string_view text = text_of(message_).substr(text_bytes_checked_);
  if (is_whole || text.empty()) return is_utf8(text);
  size_t last_character = text.size() - 1;
  while (last_character > 0 && (text[last_character] & 0xc0) == 0x80) --last_character;
  text_bytes_checked_ += last_character;
  return is_utf8(text.substr(0, last_character)) && could_become_utf8(text.substr(last_character));
}

}  // namespace qek::net
