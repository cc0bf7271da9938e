#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "schemas/wire/fixed_layouts.hpp"

// What every protocol shares: a packet is a type byte and a body. `Writer` and `Reader` are the
// protocol's own, and bring a `put_body` and a `get_body` for the packets with no fixed layout.
namespace qek::wire {

template <class Writer>
Bytes write_packet(const auto& any_packet, Bytes reused = {}) {
  constexpr size_t kUsualPacketBytes = 128;
  reused.clear();
  reused.reserve(kUsualPacketBytes);
  Writer writer;
  writer.out = std::move(reused);
  std::visit(
      [&](const auto& packet) {
        writer.out.push_back(packet.kType);
        put_body(writer, packet);
      },
      any_packet);
  return std::move(writer.out);
}

template <class... Packets>
constexpr int count_with_type(uint8_t type) {
  return ((Packets::kType == type ? 1 : 0) + ...);
}

template <class Packet>
void read_body_over(auto& reader, auto& any_packet) {
  Packet* same = std::get_if<Packet>(&any_packet);
  get_body(reader, same != nullptr ? *same : any_packet.template emplace<Packet>());
}

// `slots` is one packet to read over, or one for each type. Null if the type is unknown.
template <class... Packets>
std::variant<Packets...>* read_packet(auto& reader, std::span<std::variant<Packets...>> slots) {
  static_assert(((count_with_type<Packets...>(Packets::kType) == 1) && ...),
                "two packets that go the same way have the same kType");
  static constexpr std::array kTypes{Packets::kType...};
  const auto type = reader.in.template read<uint8_t>();
  const auto known = std::find(kTypes.begin(), kTypes.end(), type);
  if (known == kTypes.end()) return nullptr;
  auto& packet = slots[(known - kTypes.begin()) % slots.size()];
  ((type == Packets::kType ? read_body_over<Packets>(reader, packet) : void()), ...);
  return &packet;
}

inline std::string type_name(uint8_t type) { return "0x" + format_hex(type, 2); }

// For a decoder that has failed on `packet`.
inline std::string describe_failure(const Decoder& decoder, ByteView packet) {
  if (packet.empty()) return "malformed packet: it is empty";
  return concat("malformed packet ", type_name(packet[0]), " of ", packet.size(),
                " bytes: ", decoder.error.empty() ? "it is too short" : decoder.error);
}

}  // namespace qek::wire
