#pragma once

#include <memory>

#include "server/net/io/loop.hpp"

namespace qek::net {

// An accepted WebSocket that is on no loop. Any thread may take it up, and dropping it closes it.
struct Handover {
  LooseSocket socket;
  Bytes unsent;  // the answer to its handshake, or what is left of that
  Bytes unread;  // all that the peer has sent since
  // While this lives, the connection counts towards the limits of the server that accepted it.
  std::shared_ptr<void> place;
};

// For callbacks, which must be able to copy what they hold.
using SharedHandover = std::shared_ptr<Handover>;

}  // namespace qek::net
