#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/map.hpp"

// Other games' maps, made ready to play. A file gives the same map on every target.
namespace qek::importer {

inline constexpr size_t kMaxFileBytes = 128 << 20;

struct Options {
  std::string file_name;       // titles a map that has no title
  std::optional<float> scale;  // one of kScales
  std::optional<Box> box;      // the part to keep, in the file's coordinates, where Z is up
  std::function<void(int percent)> on_progress = [](int /*percent*/) {};
};

struct Imported {
  Map map;
  std::string format;                 // with its version
  std::string read;                   // how much the file holds
  Box box;                            // the part that was kept, as in Options
  Vec3 offset{0};                     // where the origin of the file's coordinates lies in the map
  std::vector<std::string> left_out;  // what Qek has no use for, such as "12 lights"
  std::vector<std::string> warnings;  // what may spoil the game
};

// Reads a Cube 2 map or a MagicaVoxel scene, told apart by their first bytes.
Result<Imported> import_map(ByteView file, const Options& options = {});

int count_zones(const Map& map, ZoneKind kind);

// Such as "12 spawns, 1 teleport, 3 pads and 0 resets, at scale 0.5".
std::string summary_of(const Map& map);

}  // namespace qek::importer
