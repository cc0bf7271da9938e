#include "frontends/cli/command.hpp"
#include "frontends/cli/map_command.hpp"
#include "frontends/cli/replay/commands.hpp"

int main(int argc, char** argv) {
  using namespace qek::cli;
  const Subcommand program{
      .name = "qek",
      .help = "A rocket-jump arena that its players can edit.",
      .subcommands =
          {
              map_command(),
              replay_command(),
          },
  };
  return run_program(program, argc, argv);
}
