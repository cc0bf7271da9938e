#pragma once

#include "frontends/cli/subcommand.hpp"

namespace qek::cli {

Subcommand serve_command();
Subcommand admin_command();
Subcommand backup_command();
Subcommand swarm_command();
Subcommand botmatch_command();
Subcommand solve_command();

// From the environment, where other users cannot read them. Each is empty if there is none.
std::string admin_password();
std::string database_url();

}  // namespace qek::cli
