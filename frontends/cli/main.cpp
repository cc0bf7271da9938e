#include "frontends/cli/command.hpp"

int main(int argc, char** argv) {
  using namespace qek::cli;
  const Subcommand program{
      .name = "qek",
      .help = "A rocket-jump arena that its players can edit.",
      .subcommands = {},
  };
  return run_program(program, argc, argv);
}
