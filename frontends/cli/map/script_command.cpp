#include <cstdio>
#include <memory>

#include "frontends/cli/map/commands.hpp"
#include "schemas/map_script.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::cli {
namespace {

struct ScriptArguments {
  std::string map;
  std::string output;
};

Result<Exit> script_map(const ScriptArguments& arguments) {
  const Result<Map> map = store::load_map_or_shipped(arguments.map);
  if (!map) return fail(map.error());
  const std::string script = write_map_script(*map);
  if (arguments.output.empty()) {
    const bool is_written = std::fputs(script.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
    return is_written ? Result<Exit>(Exit::fine) : fail("cannot write to standard output");
  }
  if (store::is_file_of_map(arguments.output, arguments.map)) {
    return fail(arguments.output, ": writing it would overwrite the map");
  }
  return store::replace_file(arguments.output, bytes_of(script)).map([] { return Exit::fine; });
}

}  // namespace

Subcommand map_script_command() {
  const auto arguments = std::make_shared<ScriptArguments>();
  return {
      .name = "script",
      .help = "Turn a map into a script that builds exactly that map.",
      .footer = "Example: qek map script maps/tower.cmap -o tower.edits",
      .options = {{"map", "A .cmap, a .qekmap, a script or a shipped map", &arguments->map, true},
                  {"-o,--output", "The script to write, in place of printing it",
                   &arguments->output}},
      .run = [arguments] { return script_map(*arguments); },
  };
}

}  // namespace qek::cli
