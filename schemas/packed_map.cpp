#include "schemas/packed_map.hpp"

#include "schemas/wire/protocol2.hpp"

namespace qek {
namespace {

template <class Packet>
Result<Packet> read_packet_of_map(ByteView bytes) {
  wire::protocol2::ToClientDecoder decoder;
  const Result<wire::ToClient*> decoded = decoder.decode(bytes);
  if (!decoded) return fail("the map is damaged (", decoded.error(), ')');
  if (Packet* packet = std::get_if<Packet>(*decoded)) return std::move(*packet);
  return fail("the map is damaged");
}

}  // namespace

Bytes pack_map(const Map& map) {
  const Bytes settings = wire::protocol2::encode(wire::info_of(0, "", map));
  Bytes bytes;
  append_number(bytes, static_cast<uint32_t>(settings.size()));
  append_bytes(bytes, settings);
  append_bytes(bytes, wire::protocol2::encode(wire::MapPacked{map.world}));
  return bytes;
}

Result<Map> unpack_map(ByteView bytes) {
  ByteReader in(bytes);
  const auto settings = read_packet_of_map<wire::MapInfo>(in.take(in.read<uint32_t>()));
  if (!settings) return fail(settings.error());
  const auto packed = read_packet_of_map<wire::MapPacked>(in.take(in.remaining()));
  if (!packed) return fail(packed.error());
  Map map = wire::map_of(*settings, packed->world);
  if (settings->world_hash != map.world.hash() || !is_well_formed(map)) {
    return fail("the map is damaged");
  }
  return map;
}

}  // namespace qek
