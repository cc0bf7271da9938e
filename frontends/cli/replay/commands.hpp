#pragma once

#include "frontends/cli/subcommand.hpp"

namespace qek::cli {

// `qek replay`, with all its subcommands.
Subcommand replay_command();

// These two are in qek-verify.js as well.
Subcommand verify_command();
Subcommand trace_command();

Subcommand replay_info_command();
Subcommand diff_command();
Subcommand compare_command();
Subcommand cut_command();
Subcommand rerecord_command();
Subcommand replay_map_command();

inline constexpr Range kTickRange{0, INT32_MAX};

}  // namespace qek::cli
