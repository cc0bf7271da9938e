#include <string_view>

#include "frontends/cli/replay/commands.hpp"

// qek-verify.js takes the arguments of `qek replay verify`. It also takes `verify` or `trace`
// first, with or without `replay`, so that it can stand in for qek.
int main(int argc, char** argv) {
  using namespace qek::cli;
  int skipped = 0;
  const auto skip = [&](std::string_view word) {
    const bool is_next = skipped + 1 < argc && argv[skipped + 1] == word;
    if (is_next) ++skipped;
    return is_next;
  };
  skip("replay");
  const bool is_trace = !skip("verify") && skip("trace");
  Subcommand program = is_trace ? trace_command() : verify_command();
  program.name = is_trace ? "qek-verify.js trace" : "qek-verify.js";
  return run_program(program, argc - skipped, argv + skipped);
}
