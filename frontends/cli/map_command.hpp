#pragma once

#include "frontends/cli/command.hpp"

namespace qek::cli {

// `qek map`, with its subcommands.
Subcommand map_command();

Subcommand map_info_command();
Subcommand map_stl_command();

}  // namespace qek::cli
