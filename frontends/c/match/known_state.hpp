#pragma once

#include "frontends/client/client.hpp"

namespace qek::capi {

// As much of the host's state as a client knows. The scene is the one that it last filled.
State known_state(const client::Client& client, const client::Scene& scene);

}  // namespace qek::capi
