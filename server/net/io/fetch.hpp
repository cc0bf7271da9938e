#pragma once

#include "server/net/io/loop.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

struct Fetched {
  Status status = Status::ok;
  Headers headers;
  std::string body;
};

// Sends a request that asks the peer to hang up after its answer, and waits for that. It is an
// error if nobody listens there, and nothing if no answer comes.
Result<std::optional<Fetched>> fetch(const std::string& host, uint16_t port,
                                     std::string_view request, Clock::duration patience);

}  // namespace qek::net
