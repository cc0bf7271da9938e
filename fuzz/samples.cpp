#include "fuzz/samples.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>

#include "fuzz/target.hpp"
#include "schemas/map_script.hpp"

namespace qek::fuzz {

const std::string_view kSampleScript = R"(# A yard
build 0 0 0 256 32 256 1
BUILD 128, 32, 64, 192, 96, 128  1 2 3 4 5 6
carve 160 32 64 192 64 96
paint 0 0 0 128 32 128 +y 4
ramp 64 32 64 128 96 128 +x 2
deformed 192 32 192 32  0 0 0 0 -64 -32 0 -96  3
spawn 32 32 160 270
spawn 160 32 160 90
rule rocket_force 400
rule respawn_delay 0.1
bots 0
title A yard – #1
start 16 32 144 48 64 176
checkpoint 64 32 144 80 64 176
finish 200 32 144 216 64 176
reset 0 16 256 256 20 300
teleport 16 32 200 48 64 232  160 32 200 90
pad 100 32 200 132 34 232  160 96 96
sign 32 80 100 Mind the gap
)";

Map sample_map() {
  static const Result<Map> map = run_map_script(kSampleScript);
  require(map.has_value(), "the sample script is valid");
  return *map;
}

std::vector<MapChange> sample_changes() {
  const Box box{{24, 32, 152}, {72, 48, 168}};
  const Node slope = Node::deformed({0, 0, 0, 0, -128, -128, 0, 0}, all_faces(5));
  return {
      RegionEdit{.op = EditOp::build, .box = box, .material = 3},
      RegionEdit{.op = EditOp::paint, .box = box, .material = 6, .face = Face::pos_y},
      RegionEdit{.op = EditOp::carve, .box = {{80, 32, 80}, {96, 64, 96}}},
      Patch{{{.cube = {{96, 32, 160}, 32}, .node = slope}}},
      SetRule{.rule = 0, .value = 320},
      SetSpawns{{{.position = {200, 32, 32}, .yaw = 1000}}},
      SetBots{.count = 3, .skill = 2},
      SetTitle{"Another"},
      SpliceZones{0, 0, {{ZoneKind::checkpoint, box, {}}, {ZoneKind::reset, box, {}}}},
      SpliceZones{1, 1, {{ZoneKind::pad, box, {200, 32, 32}}}},
      SetRule{.rule = *find_rule("scale"), .value = 0.25F},
  };
}

std::vector<Bytes> project_files(std::string_view folder, std::string_view extension) {
  namespace fs = std::filesystem;
  std::vector<Bytes> files;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(QEK_SOURCE_DIR) / folder)) {
    if (entry.path().extension() != extension) continue;
    // These take far longer to play than the rest, which would use up a short run.
    if (entry.path().parent_path().string().ends_with("-rough")) continue;
    std::ifstream file(entry.path(), std::ios::binary);
    files.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  return files;
}

}  // namespace qek::fuzz
