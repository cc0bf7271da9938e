#pragma once

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/world/node.hpp"

namespace qek {

Bytes encode_cmap(const Node& world);
Result<Node> decode_cmap(ByteView bytes);

// A subtree alone, as a .cmap holds it after its header. Patches travel this way.
void append_node(Bytes& out, const Node& node);
Result<Node> read_node(ByteReader& reader, int size = kWorldSize);

}  // namespace qek
