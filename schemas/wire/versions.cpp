#include "schemas/wire/versions.hpp"

#include "schemas/wire/downgrade.hpp"
#include "schemas/wire/framing.hpp"
#include "schemas/wire/protocol2.hpp"

namespace qek::wire {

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
  return encode(packet);
}

Result<ToHost> decode_from(Protocol protocol, ByteView bytes) {
  if (protocol == Protocol::v1) return decode_to_host(bytes);
  Result<std::optional<ToHost>> packet = protocol2::decode_to_host(bytes);
  if (!packet) return fail(packet.error());
  if (!*packet)
    return fail("skipped packet ", type_name(bytes[0]), ": it is unknown to this server");
  return std::move(**packet);
}

const SharedBytes& Broadcast::bytes_for(Protocol protocol) {
  SharedBytes& bytes = encoded_[static_cast<size_t>(protocol) - 1];
  if (!bytes) bytes = share(encode_for(protocol, packet_));
  return bytes;
}

}  // namespace qek::wire
