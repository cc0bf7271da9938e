#pragma once

#include <cstddef>

namespace qek::net {

// Past this, a refusal is written and the connection is closed without waiting for the peer.
inline constexpr size_t kMaxTurnedAway = 32;

// What the process has file descriptors for.
struct Capacity {
  size_t connections = 0;
  int rooms = 0;  // awake, besides the main one
};

// Asks the system for enough descriptors, and shares out those that it gives.
Capacity reserve_descriptors(int rooms);

}  // namespace qek::net
