#include "schemas/wire/packets.hpp"

#include <algorithm>
#include <limits>

#include "schemas/wire/codec.hpp"
#include "schemas/wire/packed_world.hpp"

namespace qek::wire {
namespace {

constexpr size_t kUsualPacketBytes = 128;

void put_body(Encoder& encoder, const HasParts auto& packet) { encoder.put(packet); }
void get_body(Decoder& decoder, HasParts auto& packet) { decoder.get(packet); }

// The base packets below keep the original's own layouts.

template <class Length>
void put_text(Encoder& encoder, std::string_view text) {
  text = text.substr(0, std::numeric_limits<Length>::max());
  encoder.put(static_cast<Length>(text.size()));
  append_bytes(encoder.out, bytes_of(text));
}

template <class Length>
std::string get_text(Decoder& decoder) {
  return std::string(text_of(decoder.in.take(decoder.in.read<Length>())));
}

void put_body(Encoder& encoder, const SaveMap& save) { put_text<uint8_t>(encoder, save.name); }
void get_body(Decoder& decoder, SaveMap& save) { save.name = get_text<uint8_t>(decoder); }

void put_body(Encoder& encoder, const LoadMap& load) { put_text<uint8_t>(encoder, load.name); }
void get_body(Decoder& decoder, LoadMap& load) { load.name = get_text<uint8_t>(decoder); }

void put_body(Encoder& encoder, const ConsoleMessage& message) {
  put_text<uint16_t>(encoder, message.text);
}
void get_body(Decoder& decoder, ConsoleMessage& message) {
  message.text = get_text<uint16_t>(decoder);
}

void put_body(Encoder& encoder, const Hello& hello) {
  std::string padded = hello.name;
  padded.resize(kMaxNameBytes);
  append_bytes(encoder.out, bytes_of(padded));
}

void get_body(Decoder& decoder, Hello& hello) {
  const std::string_view padded = text_of(decoder.in.take(kMaxNameBytes));
  hello.name = padded.substr(0, padded.find('\0'));
}

void put_body(Encoder& encoder, const BaseState& state) {
  encoder.put(static_cast<uint8_t>(state.players.size()));
  for (const StateRecord& record : state.players) encoder.put(record);
}

void get_body(Decoder& decoder, BaseState& state) {
  decoder.get_each(state.players, decoder.in.read<uint8_t>());
}

void put_body(Encoder& encoder, const EditRegion& region) {
  const RegionEdit& edit = region.edit;
  encoder.put(edit.op);
  encoder.put(edit.face);
  encoder.put(edit.material);
  for_each_part(edit.box, [&](IVec3 corner) {
    for_each_part(corner,
                  [&](int at) { encoder.put(static_cast<uint16_t>(std::clamp(at, 0, 0xFFFF))); });
  });
}

void get_body(Decoder& decoder, EditRegion& region) {
  RegionEdit& edit = region.edit;
  decoder.get(edit.op);
  decoder.get(edit.face);
  decoder.get(edit.material);
  for_each_part(edit.box, [&](IVec3& corner) {
    for_each_part(corner, [&](int& at) { at = decoder.in.read<uint16_t>(); });
  });
  if (edit.op != EditOp::paint) edit.face = {};  // unused, so it may hold anything
}

void put_body(Encoder& encoder, const MapFull& map) {
  append_bytes(encoder.out, encode_cmap(map.world));
}

void get_body(Decoder& decoder, MapFull& map) {
  decoder.take_result(decode_cmap(decoder.in.take(decoder.in.remaining())), map.world);
}

void put_body(Encoder& encoder, const MapPacked& map) { put_packed_world(encoder, map.world); }
void get_body(Decoder& decoder, MapPacked& map) { map.world = get_packed_world(decoder); }

Bytes encode_any(const auto& any_packet, Bytes reused = {}) {
  Encoder encoder{std::move(reused)};
  encoder.out.clear();
  encoder.out.reserve(kUsualPacketBytes);
  std::visit(
      [&](const auto& packet) {
        encoder.put(packet.kType);
        put_body(encoder, packet);
      },
      any_packet);
  return std::move(encoder.out);
}

std::string type_name(uint8_t type) { return "0x" + format_hash(type).substr(14); }

template <class Packet>
void get_packet(Decoder& decoder, auto& any_packet) {
  Packet* same = std::get_if<Packet>(&any_packet);
  get_body(decoder, same != nullptr ? *same : any_packet.template emplace<Packet>());
}

template <class... Packets>
constexpr int count_with_type(uint8_t type) {
  return ((Packets::kType == type ? 1 : 0) + ...);
}

// `slots` is one packet to decode over, or one for each type.
template <class... Packets>
Result<std::variant<Packets...>*> decode_any(ByteView bytes,
                                             std::span<std::variant<Packets...>> slots) {
  static_assert(((count_with_type<Packets...>(Packets::kType) == 1) && ...),
                "two packets that go the same way have the same kType");
  if (bytes.empty()) return fail("malformed packet: it is empty");
  Decoder decoder{ByteReader(bytes)};
  const auto type = decoder.in.read<uint8_t>();
  static constexpr std::array kTypes{Packets::kType...};
  const auto known = std::find(kTypes.begin(), kTypes.end(), type);
  if (known == kTypes.end()) return fail("unknown packet type ", type_name(type));
  auto& packet = slots[(known - kTypes.begin()) % slots.size()];
  ((type == Packets::kType ? get_packet<Packets>(decoder, packet) : void()), ...);
  if (decoder.in.remaining() > 0) decoder.reject("it is too long");
  if (!decoder.has_failed()) return &packet;
  return fail("malformed packet ", type_name(type), " of ", bytes.size(),
              " bytes: ", decoder.error.empty() ? "it is too short" : decoder.error);
}

template <class AnyPacket>
Result<AnyPacket> decode_fresh(ByteView bytes) {
  AnyPacket packet;
  const Result<AnyPacket*> decoded = decode_any(bytes, std::span(&packet, 1));
  if (!decoded) return fail(decoded.error());
  return packet;
}

}  // namespace

Bytes encode(const ToHost& packet) { return encode_any(packet); }
Bytes encode(const ToClient& packet) { return encode_any(packet); }
Bytes encode(const ToHost& packet, Bytes reused) { return encode_any(packet, std::move(reused)); }

Bytes encode_world(const Node& world, MapForm form) {
  return form == MapForm::packed ? encode(MapPacked{world}) : encode(MapFull{world});
}

Result<ToHost> decode_to_host(ByteView bytes) { return decode_fresh<ToHost>(bytes); }
Result<ToClient> decode_to_client(ByteView bytes) { return decode_fresh<ToClient>(bytes); }

Result<ToClient*> ToClientDecoder::decode(ByteView bytes) {
  return decode_any(bytes, std::span<ToClient>(latest_));
}

}  // namespace qek::wire
