#pragma once

#include "schemas/result.hpp"
#include "server/net/options.hpp"

namespace qek::net {

// Runs the game until SIGINT or SIGTERM, and returns with everything saved.
Result<> serve(const ServeOptions& options);

}  // namespace qek::net
