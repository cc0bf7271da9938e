#include "frontends/cli/replay/commands.hpp"

namespace qek::cli {

Subcommand replay_command() {
  return {
      .name = "replay",
      .help = "Verify, inspect and compare recordings and edit logs.",
      .subcommands = {verify_command(), replay_info_command(), trace_command(), diff_command(),
                      compare_command(), cut_command(), rerecord_command(), replay_map_command()}};
}

}  // namespace qek::cli
