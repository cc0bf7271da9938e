#include <cstdio>
#include <memory>

#include "frontends/cli/map/commands.hpp"
#include "schemas/map_checks.hpp"
#include "server/store/files/map_files.hpp"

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
      .and_then([&](const Map& map) {
        for (const std::string& warning : warnings_about(map)) {
          std::fprintf(stderr, "qek: warning: %s\n", warning.c_str());
        }
        return store::save_map(arguments.output, map);
      })
      .map([] { return Exit::fine; });
}

}  // namespace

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

}  // namespace qek::cli
