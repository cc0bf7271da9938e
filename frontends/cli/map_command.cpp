#include "frontends/cli/map_command.hpp"

#include <cstdio>
#include <memory>

#include "schemas/map_script.hpp"
#include "server/store/map_files.hpp"

namespace qek::cli {
namespace {

struct BuildArguments {
  std::string script;
  std::string base;
  std::string output;
};

Result<Exit> build_map(const BuildArguments& arguments) {
  if (store::would_overwrite(arguments.output, arguments.script)) {
    return fail(arguments.output, ": writing it would overwrite the script");
  }
  const Result<Map> base =
      arguments.base.empty() ? Map{} : store::load_map_or_shipped(arguments.base);
  if (!base) return fail(base.error());
  return store::load_script(arguments.script, *base)
      .and_then([&](const Map& map) { return store::save_map(arguments.output, map); })
      .map([] { return Exit::fine; });
}

Subcommand map_build_command() {
  const auto arguments = std::make_shared<BuildArguments>();
  return {
      .name = "build",
      .help = "Run a map script, and write the map.",
      .footer =
          "Spawns, rules and bots go into a .cfg beside the .cmap. A name that ends in\n"
          ".qekmap gives one file instead, to drop on the page.\n\n"
          "Example: qek map build tower.edits --base default -o maps/tower.cmap",
      .options = {{"script", "The .edits file", &arguments->script, true},
                  {"--base", "A map file or shipped map to start from", &arguments->base},
                  {"-o,--output", "The .cmap to write", &arguments->output, true}},
      .run = [arguments] { return build_map(*arguments); },
  };
}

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
  if (store::is_same_file(arguments.output, arguments.map) ||
      store::is_same_file(arguments.output, store::settings_path(arguments.map))) {
    return fail(arguments.output, ": writing it would overwrite the map");
  }
  return store::replace_file(arguments.output, bytes_of(script)).map([] { return Exit::fine; });
}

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

}  // namespace

Subcommand map_command() {
  return {
      .name = "map",
      .help = "Build, inspect and convert maps.",
      .subcommands =
          {
              map_build_command(),
              map_info_command(),
              map_script_command(),
              map_stl_command(),
          },
  };
}

}  // namespace qek::cli
