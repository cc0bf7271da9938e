#pragma once

#include <array>
#include <optional>

#include "schemas/wire/packets.hpp"
#include "schemas/wire/people.hpp"
#include "schemas/wire/racing.hpp"

// For a host, which speaks to each client in the protocol that its Extend named.
namespace qek::wire {

enum class Protocol : uint8_t { v1 = 1, v2 = 2 };
inline constexpr Protocol kNewestProtocol = Protocol::v2;

// Nothing for a version that this build does not speak.
std::optional<Protocol> find_protocol(uint16_t version);

// A change that a protocol cannot carry is one that its clients can do without.
bool can_carry(Protocol protocol, const MapChange& change);

Bytes encode_for(Protocol protocol, const ToClient& packet);

// A packet that cannot be known is an error here, so that its sender is told.
Result<ToHost> decode_from(Protocol protocol, ByteView bytes);
Result<RacingToHost> decode_racing(ByteView bytes);
Result<PeopleToHost> decode_people(ByteView bytes);

// A packet for many clients, encoded once for each protocol that any of them speaks.
class Broadcast {
 public:
  explicit Broadcast(ToClient packet) : packet_(std::move(packet)) {}
  const ToClient& packet() const { return packet_; }
  const SharedBytes& bytes_for(Protocol protocol);

 private:
  ToClient packet_;
  std::array<SharedBytes, static_cast<size_t>(kNewestProtocol)> encoded_;
};

}  // namespace qek::wire
