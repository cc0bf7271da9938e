#pragma once

#include <string>
#include <string_view>

#include "server/net/protocol/http.hpp"

// The HTTP exchange that opens a WebSocket (RFC 6455 section 4), from both ends.
namespace qek::net {

// Switching Protocols, or a refusal that says what the request lacks.
Response answer_handshake(const Request& request);

std::string new_handshake_key();
std::string format_handshake(const Url& url, std::string_view key);
Result<> check_handshake_answer(const Head& answer, std::string_view key);

}  // namespace qek::net
