#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <type_traits>

#include "schemas/wire/packets.hpp"

// These tests use only what release 1 installed, so they also compile against release 1 itself.
namespace qek::test {

// A layout is a function that gives a Pin each field of a packet in wire order: the field by name,
// a value for it, and that value's bytes in hex. It runs twice: to fill in a packet for the
// encoder, and to check the packet that the decoder made of the bytes.
//
// No value is its field's default, and none is repeated within a struct, so a field that is dropped
// or moved shows. Flags have only two values, and take turns at being set.
class Pin {
 public:
  enum class Pass : uint8_t { fill, check };

  explicit Pin(Pass pass) : pass_(pass) {}

  template <class T>
  void operator()(T& field, const std::type_identity_t<T>& value, std::string_view hex) {
    if (pass_ == Pass::fill) field = value;
    EXPECT_TRUE(field == value) << "misread the field at byte " << hex_.size() / 2 << ": " << hex;
    bytes(hex);
  }

  template <class T>
  void length(std::vector<T>& list, size_t size, std::string_view hex) {
    if (pass_ == Pass::check) {
      EXPECT_EQ(list.size(), size) << "misread the length at byte " << hex_.size() / 2;
    }
    list.resize(size);
    bytes(hex);
  }

  template <class Kind, class Variant>
  Kind& kind(Variant& variant, std::string_view hex) {
    if (pass_ == Pass::check && std::holds_alternative<Kind>(variant)) {
      bytes(hex);
      return std::get<Kind>(variant);
    }
    EXPECT_TRUE(pass_ == Pass::fill) << "misread the kind at byte " << hex_.size() / 2;
    bytes(hex);
    return variant.template emplace<Kind>();
  }

  // For bytes that belong to no field.
  void bytes(std::string_view hex) {
    for (const char digit : hex) {
      if (digit != ' ') hex_ += digit;
    }
  }

  const std::string& hex() const { return hex_; }

 private:
  Pass pass_;
  std::string hex_;
};

inline std::string to_hex(ByteView bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const uint8_t byte : bytes) hex += {kDigits[byte >> 4], kDigits[byte & 15]};
  return hex;
}

inline Bytes from_hex(const std::string& hex) {
  Bytes bytes;
  for (size_t i = 0; i < hex.size(); i += 2) {
    bytes.push_back(static_cast<uint8_t>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

template <class AnyPacket>
void expect_layout(Result<AnyPacket> (*decode)(ByteView),
                   const std::function<void(Pin&, AnyPacket&)>& layout) {
  AnyPacket packet;
  Pin filler(Pin::Pass::fill);
  layout(filler, packet);
  EXPECT_EQ(to_hex(wire::encode(packet)), filler.hex());

  Result<AnyPacket> decoded = decode(from_hex(filler.hex()));
  ASSERT_TRUE(decoded) << filler.hex() << ": " << decoded.error();
  Pin checker(Pin::Pass::check);
  layout(checker, *decoded);
}

template <class Packet>
void pin_to_host(std::string_view type, auto layout) {
  expect_layout<wire::ToHost>(wire::decode_to_host, [&](Pin& pin, wire::ToHost& packet) {
    layout(pin, pin.kind<Packet>(packet, type));
  });
}

template <class Packet>
void pin_to_client(std::string_view type, auto layout) {
  expect_layout<wire::ToClient>(wire::decode_to_client, [&](Pin& pin, wire::ToClient& packet) {
    layout(pin, pin.kind<Packet>(packet, type));
  });
}

inline constexpr auto kNoFields = [](Pin& /*pin*/, auto& /*packet*/) {};

}  // namespace qek::test
