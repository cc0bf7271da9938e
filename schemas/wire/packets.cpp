#include "schemas/wire/packets.hpp"

#include "schemas/wire/framing.hpp"

namespace qek::wire {
namespace {

struct Writer1 : Encoder {};
struct Reader1 : Decoder {};

void put_body(Writer1& writer, const protocol1::Carries auto& packet) { writer.put(packet); }
void get_body(Reader1& reader, protocol1::Carries auto& packet) { reader.get(packet); }

template <class AnyPacket>
Result<AnyPacket*> decode_over(ByteView bytes, std::span<AnyPacket> slots) {
  Reader1 reader{{ByteReader(bytes)}};
  AnyPacket* packet = read_packet(reader, slots);
  if (packet == nullptr && !bytes.empty()) return fail("unknown packet type ", type_name(bytes[0]));
  if (reader.in.remaining() > 0) reader.reject("it is too long");
  if (reader.has_failed()) return fail(describe_failure(reader, bytes));
  return packet;
}

template <class AnyPacket>
Result<AnyPacket> decode_fresh(ByteView bytes) {
  AnyPacket packet;
  const Result<AnyPacket*> decoded = decode_over(bytes, std::span<AnyPacket>(&packet, 1));
  if (!decoded) return fail(decoded.error());
  return packet;
}

}  // namespace

Bytes encode(const ToHost& packet) { return write_packet<Writer1>(packet); }
Bytes encode(const ToClient& packet) { return write_packet<Writer1>(packet); }
Bytes encode(const ToHost& packet, Bytes reused) {
  return write_packet<Writer1>(packet, std::move(reused));
}

Bytes encode_world(const Node& world, MapForm form) {
  return form == MapForm::packed ? encode(MapPacked{world}) : encode(MapFull{world});
}

Result<ToHost> decode_to_host(ByteView bytes) { return decode_fresh<ToHost>(bytes); }
Result<ToClient> decode_to_client(ByteView bytes) { return decode_fresh<ToClient>(bytes); }

Result<ToClient*> ToClientDecoder::decode(ByteView bytes) {
  return decode_over(bytes, std::span<ToClient>(latest_));
}

}  // namespace qek::wire
