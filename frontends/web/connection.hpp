#pragma once

#include "schemas/bytes.hpp"

// The client's way to its host: the socket of page/net/connection.js, or the host inside the page.
namespace qek::web {

// Replaces the page's client with a new one, which introduces itself.
void start_client();

// Hands the client a packet from its host.
void deliver_to_client(ByteView packet);

// Sends what the client has to say.
void flush_client();

}  // namespace qek::web
