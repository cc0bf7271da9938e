#pragma once

#include "schemas/wire/codec.hpp"

// A world in which a subtree is spelt out only once. It is laid out as in a .cmap, but each type
// byte is a varint, and from 4 up it repeats an earlier node: 4 is the last node that was spelt out
// in full, 5 the one before, and so on. Empty nodes are not counted.
namespace qek::wire {

void put_packed_world(Encoder& encoder, const Node& world);
Node get_packed_world(Decoder& decoder);

}  // namespace qek::wire
