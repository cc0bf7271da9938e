#include <algorithm>
#include <cstdio>
#include <memory>

#include "frontends/cli/map/box_option.hpp"
#include "frontends/cli/map/commands.hpp"
#include "schemas/import/import.hpp"
#include "schemas/json.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::cli {
namespace {

struct ImportArguments {
  std::string file;
  std::string output;
  std::string scale;
  std::vector<std::string> box;
  bool json = false;
};

Result<importer::Options> import_options(const ImportArguments& arguments) {
  constexpr int kFarthest = 1 << 24;
  importer::Options options{store::Path(arguments.file).filename().string()};
  if (!arguments.scale.empty()) {
    const double scale = parse_number(arguments.scale).value_or(0);
    if (std::find(kScales.begin(), kScales.end(), scale) == kScales.end()) {
      return fail("--scale must be 1, 0.5 or 0.25, not ", in_quotes(arguments.scale));
    }
    options.scale = static_cast<float>(scale);
  }
  if (arguments.box.empty()) return options;
  return parse_box(arguments.box, -kFarthest, kFarthest).map([&](const Box& box) {
    options.box = box;
    return options;
  });
}

void print_import_json(const importer::Imported& imported) {
  const Map& map = imported.map;
  JsonWriter json;
  const auto list = [&](std::string_view name, const auto& values) {
    json.key(name).array([&] {
      for (const auto& value : values) json.value(value);
    });
  };
  const auto point = [&](std::string_view name, auto v) { list(name, std::array{v.x, v.y, v.z}); };
  json.object([&] {
    json.field("format", imported.format);
    json.field("read", imported.read);
    json.field("title", map.title);
    json.field("scale", map.rules.scale);
    json.field("spawns", map.spawns.size());
    json.field("teleports", importer::count_zones(map, ZoneKind::teleport));
    json.field("pads", importer::count_zones(map, ZoneKind::pad));
    json.field("resets", importer::count_zones(map, ZoneKind::reset));
    json.field("bytes", kCmapHeaderBytes + map.world.cmap_bytes());
    json.key("box").object([&] {
      point("min", imported.box.min);
      point("max", imported.box.max);
    });
    point("offset", imported.offset);
    list("left_out", imported.left_out);
    list("warnings", imported.warnings);
  });
  std::puts(json.text().c_str());
}

void print_import_report(const importer::Imported& imported) {
  const auto row = [](const char* label, const auto&... parts) {
    std::printf("%-10s%s\n", label, concat(parts...).c_str());
  };
  const auto [min, max] = imported.box;
  row("format", imported.format);
  row("title", imported.map.title);
  row("read", imported.read);
  row("box", min.x, ' ', min.y, ' ', min.z, "  ", max.x, ' ', max.y, ' ', max.z);
  row("made", importer::summary_of(imported.map));
  row("size", kCmapHeaderBytes + imported.map.world.cmap_bytes(), " bytes as a .cmap");
  for (const std::string& part : imported.left_out) row("left out", part);
  std::fflush(stdout);
  for (const std::string& warning : imported.warnings) {
    std::fprintf(stderr, "qek: warning: %s\n", warning.c_str());
  }
}

Result<Exit> import_file(const ImportArguments& arguments) {
  const Result<importer::Options> options = import_options(arguments);
  if (!options) return fail(options.error());
  if (store::would_overwrite(arguments.output, arguments.file)) {
    return fail(arguments.output, ": writing it would overwrite the file to import");
  }
  const Result<Bytes> file = store::read_file(arguments.file, importer::kMaxFileBytes);
  if (!file) return fail(file.error());
  // A Cube 2 map has a .cfg too, and it names the map's textures.
  const store::Path settings = store::settings_path(arguments.output);
  const std::string extension = to_lower(store::Path(arguments.output).extension().string());
  if (extension != ".qekmap" && extension != ".edits" && !store::load_settings(settings, {})) {
    return fail(settings.string(),
                " is not one of Qek's, and would be overwritten; choose another "
                "name, or a .qekmap");
  }
  const Result<importer::Imported> imported = importer::import_map(*file, *options);
  if (!imported) return fail(arguments.file, ": ", imported.error());
  return store::save_map(arguments.output, imported->map).map([&] {
    (arguments.json ? print_import_json : print_import_report)(*imported);
    return Exit::fine;
  });
}

}  // namespace

Subcommand map_import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .help = "Make a map from a Cube 2 .ogz or a MagicaVoxel .vox.",
      .footer =
          "With no options it keeps the part where people play, at the largest scale that fits.\n"
          "The map keeps its author's licence.\n\n"
          "Example: qek map import complex.ogz -o maps/complex.cmap",
      .options = {{"file", "The .ogz or .vox", &arguments->file, true},
                  {"-o,--output", "The .cmap, .qekmap or .edits to write", &arguments->output,
                   true},
                  {"--scale", "The player's size: 1, 0.5 or 0.25", &arguments->scale},
                  {"--box", "Keep only X0 Y0 Z0 X1 Y1 Z1, in the file's coordinates, with Z up",
                   &arguments->box},
                  {"--json", "Print one JSON object", &arguments->json}},
      .run = [arguments] { return import_file(*arguments); },
  };
}

}  // namespace qek::cli
