#pragma once

#include "schemas/bytes.hpp"

// Offline play. The other half, which keeps maps in the browser, is page/net/offline.js.
namespace qek::web {

bool is_offline();

void send_offline(ByteView packet);

// Whether the offline game is standing still, as it does while its player is in the menu.
bool is_paused();

// Runs the host and hands its packets to the client. Online, it does nothing.
void advance_offline(double seconds);

}  // namespace qek::web
