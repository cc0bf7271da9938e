#pragma once

#include "server/host/subsystems.hpp"

namespace qek::host {

// Acts on one message from a client. Bad ones get an answer that says what is wrong.
void receive_packet(Subsystems& host, Session& session, ByteView bytes);

// Treats an undecided client as a base client, which enters the arena at once.
void settle_as_base(Subsystems& host, Session& session);

}  // namespace qek::host
