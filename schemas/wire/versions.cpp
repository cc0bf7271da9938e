#include "schemas/wire/versions.hpp"

#include "schemas/wire/downgrade.hpp"
#include "schemas/wire/framing.hpp"
#include "schemas/wire/protocol2.hpp"

namespace qek::wire {
namespace {

template <class Packet>
Result<Packet> unless_skipped(Result<std::optional<Packet>> packet, ByteView bytes) {
  if (!packet) return fail(packet.error());
  if (*packet) return std::move(**packet);
  return fail("skipped packet ", type_name(bytes[0]), ": it is unknown to this server");
}

}  // namespace

static_assert(static_cast<uint16_t>(Protocol::v1) == kProtocolVersion);
static_assert(static_cast<uint16_t>(Protocol::v2) == protocol2::kVersion);

std::optional<Protocol> find_protocol(uint16_t version) {
  if (version < kProtocolVersion || version > static_cast<uint16_t>(kNewestProtocol)) {
    return std::nullopt;
  }
  return Protocol(version);
}

bool can_carry(Protocol protocol, const MapChange& change) {
  return protocol != Protocol::v1 || first_version_with(change) == kFirstSimVersion;
}

Bytes encode_for(Protocol protocol, const ToClient& packet) {
  if (protocol != Protocol::v1) return protocol2::encode(packet);
  if (const auto* snapshot = std::get_if<Snapshot>(&packet))
    return encode(for_protocol1(*snapshot));
  if (const auto* own = std::get_if<OwnState>(&packet)) return encode(for_protocol1(*own));
  if (const auto* notice = std::get_if<Notice>(&packet)) return encode(for_protocol1(*notice));
  return encode(packet);
}

Result<ToHost> decode_from(Protocol protocol, ByteView bytes) {
  if (protocol == Protocol::v1) return decode_to_host(bytes);
  return unless_skipped(protocol2::decode_to_host(bytes), bytes);
}

Result<RacingToHost> decode_racing(ByteView bytes) {
  return unless_skipped(protocol2::decode_racing_to_host(bytes), bytes);
}

Result<PeopleToHost> decode_people(ByteView bytes) {
  return unless_skipped(protocol2::decode_people_to_host(bytes), bytes);
}

const SharedBytes& Broadcast::bytes_for(Protocol protocol) {
  SharedBytes& bytes = encoded_[static_cast<size_t>(protocol) - 1];
  if (!bytes) bytes = share(encode_for(protocol, packet_));
  return bytes;
}

}  // namespace qek::wire
