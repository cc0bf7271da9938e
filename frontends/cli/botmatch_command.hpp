#pragma once

#include "frontends/cli/command.hpp"

namespace qek::cli {

Subcommand botmatch_command();

}  // namespace qek::cli
