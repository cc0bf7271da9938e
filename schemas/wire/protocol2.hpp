#pragma once

#include <array>
#include <optional>

#include "schemas/wire/packets.hpp"
#include "schemas/wire/people.hpp"
#include "schemas/wire/racing.hpp"

// Protocol 2 has protocol 1's packets, in a form that can grow. Each struct inside a packet is a
// record: its length as a varint, then its fields. A reader skips the fields that follow those it
// knows, list items that hold a kind it does not know, and packets that it cannot know.
namespace qek::wire::protocol2 {

inline constexpr uint16_t kVersion = 2;

// In the memory of `reused`.
Bytes encode(const ToHost& packet, Bytes reused = {});
Bytes encode(const ToClient& packet);
Bytes encode(const RacingToHost& packet);
Bytes encode(const RacingToClient& packet);
Bytes encode(const PeopleToHost& packet);
Bytes encode(const PeopleToClient& packet);

// Nothing for a packet that is skipped. Every float is finite; other ranges are not checked.
Result<std::optional<ToHost>> decode_to_host(ByteView bytes);
Result<std::optional<RacingToHost>> decode_racing_to_host(ByteView bytes);
Result<std::optional<RacingToClient>> decode_racing_to_client(ByteView bytes);
Result<std::optional<PeopleToHost>> decode_people_to_host(ByteView bytes);
Result<std::optional<PeopleToClient>> decode_people_to_client(ByteView bytes);

// Decodes each packet over the last one of its type, so that a steady stream allocates nothing.
class ToClientDecoder {
 public:
  // Null for a packet that is skipped. Any other is valid until the next call.
  Result<ToClient*> decode(ByteView bytes);

 private:
  std::array<ToClient, std::variant_size_v<ToClient>> latest_;
};

}  // namespace qek::wire::protocol2
