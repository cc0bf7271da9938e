#include "frontends/cli/map/commands.hpp"

namespace qek::cli {

Subcommand map_command() {
  return {.name = "map",
          .help = "Build, inspect and convert maps.",
          .subcommands = {map_build_command(), map_import_command(), map_info_command(),
                          map_script_command(), map_stl_command()}};
}

}  // namespace qek::cli
