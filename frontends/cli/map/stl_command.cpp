#include <memory>

#include "frontends/cli/map/box_option.hpp"
#include "frontends/cli/map/commands.hpp"
#include "frontends/mesh/stl/stl.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::cli {
namespace {

constexpr Range kStlScales{0.001, 1000};

struct StlArguments {
  std::string map;
  std::string output;
  std::vector<std::string> box;
  double scale = 1;
  bool base = false;
};

Result<Exit> export_stl(const StlArguments& arguments) {
  const Result<Box> box =
      arguments.box.empty() ? Cube{}.box() : parse_box(arguments.box, 0, kWorldSize);
  if (!box) return fail(box.error());
  if (store::is_file_of_map(arguments.output, arguments.map)) {
    return fail(arguments.output, ": writing it would overwrite the map");
  }
  const Result<Map> map = store::load_map_or_shipped(arguments.map);
  if (!map) return fail(map.error());
  const mesh::StlExport stl(map->world,
                            {*box, static_cast<float>(arguments.scale), arguments.base});
  if (!arguments.box.empty() && stl.triangles() == 0) {
    return fail(arguments.map, ": there is nothing inside that box");
  }
  const auto write = [&](const store::File& file) {
    return stl.write([&](ByteView piece) { return file.write(piece); });
  };
  return store::replace_file(arguments.output, write).map([] { return Exit::fine; });
}

}  // namespace

Subcommand map_stl_command() {
  const auto arguments = std::make_shared<StlArguments>();
  return {
      .name = "stl",
      .help = "Export a map as a manifold STL, with +Z up.",
      .footer =
          "With no options it writes the same bytes as F4 in the game.\n\n"
          "Example: qek map stl default -o yard.stl --box 0 0 0 128 160 128 --scale 0.5 --base",
      .options = {{"map", "A .cmap, a .qekmap, a script or a shipped map", &arguments->map, true},
                  {"-o,--output", "The .stl to write", &arguments->output, true},
                  {"--box", "Export only X0 Y0 Z0 X1 Y1 Z1, in the map's coordinates",
                   &arguments->box},
                  {"--scale", "Multiplies every length", &arguments->scale, false, kStlScales},
                  {"--base", "Stand the part on a slab, whose top is the floor plane",
                   &arguments->base}},
      .run = [arguments] { return export_stl(*arguments); },
  };
}

}  // namespace qek::cli
