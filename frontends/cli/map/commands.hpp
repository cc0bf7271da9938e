#pragma once

#include "frontends/cli/subcommand.hpp"

namespace qek::cli {

// `qek map`, with its subcommands.
Subcommand map_command();

Subcommand map_build_command();
Subcommand map_import_command();
Subcommand map_info_command();
Subcommand map_script_command();
Subcommand map_stl_command();

}  // namespace qek::cli
