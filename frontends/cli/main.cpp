#include "frontends/cli/botmatch_command.hpp"
#include "frontends/cli/command.hpp"
#include "frontends/cli/map_command.hpp"
#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/serve_command.hpp"
#include "frontends/cli/swarm_command.hpp"

int main(int argc, char** argv) {
  using namespace qek::cli;
  const Subcommand program{
      .name = "qek",
      .help = "A rocket-jump arena that its players can edit.",
      .subcommands =
          {
              serve_command(),
              swarm_command(),
              botmatch_command(),
              map_command(),
              replay_command(),
          },
  };
  return run_program(program, argc, argv);
}
