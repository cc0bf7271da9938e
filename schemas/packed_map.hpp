#pragma once

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/map.hpp"

// A whole map in as few bytes as we have, for links and stored records: the length of a MapInfo
// packet of protocol 2 as a u32, that packet, and then a MapPacked packet.
namespace qek {

Bytes pack_map(const Map& map);

// Any bytes are safe to pass.
Result<Map> unpack_map(ByteView bytes);

}  // namespace qek
