#pragma once

#include "frontends/cli/subcommand.hpp"

namespace qek::cli {

Subcommand serve_command();
Subcommand admin_command();
Subcommand backup_command();
Subcommand swarm_command();
Subcommand botmatch_command();
Subcommand solve_command();

// From the environment, where other users cannot read it. Empty if there is none.
std::string admin_password();

}  // namespace qek::cli
