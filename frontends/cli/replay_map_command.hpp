#pragma once

#include "frontends/cli/command.hpp"

namespace qek::cli {

// `qek replay map`.
Subcommand replay_map_command();

}  // namespace qek::cli
