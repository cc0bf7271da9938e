#pragma once

#include <vector>

#include "schemas/wire/versions.hpp"

// An input that stands for several packets. A mark parts them, and not a length, so that a mutation
// inside one leaves the others whole.
namespace qek::fuzz {

Bytes join_parts(const std::vector<Bytes>& parts);
// None of them is empty.
std::vector<ByteView> split_parts(ByteView input);

// What clients might say, with every kind of packet, edit request and console command among them.
std::vector<std::vector<wire::ToHost>> sample_conversations();

// One of each of the packets that protocol 1 lacks: those for time trials, and about people.
std::vector<Bytes> sample_added_packets();

// A valid line for each console command.
std::vector<std::string> sample_console_lines();

// One of their packets, as a client of that protocol would send it.
Bytes encode_sample(wire::ToHost packet, wire::Protocol protocol);

}  // namespace qek::fuzz
