#include "frontends/cli/commands.hpp"
#include "frontends/cli/map/commands.hpp"
#include "frontends/cli/replay/commands.hpp"

int main(int argc, char** argv) {
  using namespace qek::cli;
  const Subcommand program{
      .name = "qek",
      .help = "A rocket-jump arena that its players can edit.",
      .subcommands =
          {
              serve_command(),
              admin_command(),
              backup_command(),
              swarm_command(),
              botmatch_command(),
              solve_command(),
              map_command(),
              replay_command(),
          },
  };
  return run_program(program, argc, argv);
}
