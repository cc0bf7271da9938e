#pragma once

#include "frontends/cli/command.hpp"

namespace qek::cli {

Subcommand swarm_command();

}  // namespace qek::cli
