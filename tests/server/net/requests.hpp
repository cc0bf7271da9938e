#pragma once

#include "server/net/protocol/http.hpp"

namespace qek::net {

inline OrRefusal<Request> read_request(std::string_view text) {
  ByteView bytes = bytes_of(text);
  return HeadReader().read(bytes).value().and_then(parse_request);
}

// Each of the header lines ends in CRLF.
inline Request request_with(std::string_view lines, std::string_view host = "localhost:8765") {
  return read_request(concat("GET / HTTP/1.1\r\nHost: ", host, "\r\n", lines, "\r\n")).value();
}

}  // namespace qek::net
