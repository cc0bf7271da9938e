#pragma once

#include <span>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/input.hpp"

// Commands are most of a recording, so they are laid out to suit zlib.
//
// They are grouped by player, in order of id. Each holds only its change from that player's last
// command in the chunk, or from zero: yaw and pitch as zigzag differences, the buttons as an
// exclusive or. Those three 16-bit numbers are stored as six planes: every low byte of yaw, then
// every high byte, and so on.
namespace qek::replay {

inline constexpr size_t kBytesPerCommand = 6;
static_assert(sizeof(Command) == kBytesPerCommand,
              "a new field needs a column of its own in Chunk");

Bytes encode_commands(std::span<const Act> acts);

// One command for each of `players`. `planes` holds kBytesPerCommand for each.
std::vector<Command> decode_commands(ByteView players, ByteView planes);

}  // namespace qek::replay
