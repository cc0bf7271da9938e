#pragma once

#include <array>
#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/math.hpp"

// A MagicaVoxel file, in its own coordinates: Z is up, and they are right-handed.
namespace qek::importer {

inline constexpr std::string_view kVoxMagic = "VOX ";
inline constexpr size_t kMaxPlacedVoxels = 1 << 25;
inline constexpr size_t kMaxSceneNodes = 1 << 18;  // each counts as often as it is placed

// One of the 48 turns and mirrorings of a cube, and then a move.
struct Transform {
  IVec3 columns{0, 1, 2};  // where each row of the matrix is not zero
  IVec3 signs{1};
  IVec3 translation{0};

  IVec3 turned(IVec3 v) const { return signs * IVec3(v[columns.x], v[columns.y], v[columns.z]); }
};

struct Model {
  IVec3 size{0};
  ByteView voxels;  // x, y, z and a colour for each; a view of the file
};

struct Placement {
  Model model;
  Transform transform;
};

struct Vox {
  int version = 0;
  std::array<uint32_t, 256> colours{};  // 0xRRGGBB
  std::vector<Placement> placements;
  size_t models = 0;
  size_t hidden_objects = 0;
  size_t later_frames = 0;  // of animations
};

Result<Vox> read_vox(ByteView file);

// Calls `visit(position, colour)` for each voxel of the scene.
void for_each_voxel(const Vox& vox, auto&& visit) {
  for (const auto& [model, transform] : vox.placements) {
    // A model turns about a corner of its middle voxel, so a mirrored axis shifts by one.
    const IVec3 shift = transform.translation + glm::min(transform.signs, 0);
    for (size_t i = 0; i < model.voxels.size(); i += 4) {
      const IVec3 position(model.voxels[i], model.voxels[i + 1], model.voxels[i + 2]);
      const uint8_t colour = model.voxels[i + 3];
      if (colour != 0) visit(transform.turned(position - model.size / 2) + shift, colour);
    }
  }
}

}  // namespace qek::importer
