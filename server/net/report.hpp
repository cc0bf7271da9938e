#pragma once

#include "server/net/arena.hpp"
#include "server/net/io/server.hpp"

namespace qek::net {

// The answer to /metrics.
Response report_metrics(const Arena& arena, const Server& server, const Traffic& traffic);

}  // namespace qek::net
