#pragma once

#include "server/net/io/server.hpp"
#include "server/net/rooms/room_metrics.hpp"
#include "server/rooms/directory.hpp"

namespace qek::net {

// The answer to /metrics. `totals` are those of every room, and of the front loop.
Response report_metrics(const RoomMetrics& totals, const rooms::Directory& directory,
                        const Server& server);

}  // namespace qek::net
