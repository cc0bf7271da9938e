#include "frontends/mesh/density.hpp"

#include <algorithm>

#include "frontends/mesh/polygon.hpp"

namespace qek::mesh {
namespace {

constexpr int kVoxels = DensityField::kVoxels;
constexpr int kVoxelSize = DensityField::kVoxelSize;
constexpr int kGroundLayers = static_cast<int>(kFloorHeight) / kVoxelSize;
constexpr int kSolidVoxel = 255;
constexpr Box kAllVoxels{IVec3(0), IVec3(kVoxels)};

int voxel_index(int x, int y, int z) { return (y * kVoxels + z) * kVoxels + x; }

int clamp_voxel(int coordinate) { return std::clamp(coordinate, 0, kVoxels - 1); }

// The height of a deformed cube's top or bottom above a point.
float cap_height(const Shape& shape, const Cube& cube, Face face, Vec3 point) {
  const Vec3 local = point - Vec3(cube.min);
  const bool in_first =
      shape.diagonal == 0 ? local.x > local.z : local.x + local.z > static_cast<float>(cube.size);
  const Polygon cap = prism_cap(shape, cube, in_first ? 0 : 1, face);
  const Vec3 normal = cap.area_vector();
  return cap.points[0].y - glm::dot(horizontal(point - cap.points[0]), normal) / normal.y;
}

}  // namespace

DensityField::DensityField() : fullness_(size_t{kVoxels} * kVoxels * kVoxels) {
  std::fill_n(fullness_.begin(), voxel_index(0, kGroundLayers, 0), kSolidVoxel);
  mark_changed({IVec3(0), {kVoxels, kGroundLayers, kVoxels}});
}

void DensityField::update(const Node& world, const Sink& sink) {
  compare({&world_, {}}, {&world, {}}, {});
  world_ = world;
  for (Box& voxels : changed_) {
    if (voxels.empty()) continue;
    blur(voxels);
    sink(voxels, blurred_);
    voxels = {};
  }
}

void DensityField::compare(const PlacedNode& before, const PlacedNode& after, const Cube& cube) {
  const bool is_slope = after.node->type() == NodeType::deformed;
  if (*before.node == *after.node && (!is_slope || before.cube == after.cube)) return;
  if (cube.size == kVoxelSize || (!before.node->is_subdivided() && !after.node->is_subdivided())) {
    fill(after, cube);
    return;
  }
  for (int index = 0; index < 8; ++index) {
    compare(part_of(before, index), part_of(after, index), cube.child(index));
  }
}

// `placed` is one voxel, or else a leaf that holds `cube`.
void DensityField::fill(const PlacedNode& placed, const Cube& cube) {
  Box voxels{cube.min / kVoxelSize, cube.box().max / kVoxelSize};
  voxels.min.y = std::max(voxels.min.y, kGroundLayers);
  if (voxels.empty()) return;
  mark_changed(voxels);

  const bool is_slope = placed.node->type() == NodeType::deformed;
  const Shape shape = is_slope ? shape_of(*placed.node) : Shape{};
  const double edge = placed.cube.size;
  const auto mean =
      static_cast<float>(solid_volume(*placed.node, placed.cube) / (edge * edge * edge));
  for (int z = voxels.min.z; z < voxels.max.z; ++z) {
    for (int x = voxels.min.x; x < voxels.max.x; ++x) {
      const Vec3 centre = (Vec3(x, 0, z) + 0.5F) * float{kVoxelSize};
      const float top = is_slope ? cap_height(shape, placed.cube, Face::pos_y, centre) : 0;
      const float bottom = is_slope ? cap_height(shape, placed.cube, Face::neg_y, centre) : 0;
      for (int y = voxels.min.y; y < voxels.max.y; ++y) {
        const auto below = [&](float height) {
          return std::clamp(height / kVoxelSize - static_cast<float>(y), 0.0F, 1.0F);
        };
        const float fraction = is_slope ? std::max(below(top) - below(bottom), 0.0F) : mean;
        fullness_[voxel_index(x, y, z)] = static_cast<uint8_t>(fraction * kSolidVoxel);
      }
    }
  }
}

void DensityField::mark_changed(const Box& voxels) {
  const Box reach = Box{voxels.min - 1, voxels.max + 1}.intersection(kAllVoxels);
  for (int y = reach.min.y; y < reach.max.y; ++y) {
    const Box layer{{reach.min.x, y, reach.min.z}, {reach.max.x, y + 1, reach.max.z}};
    changed_[y] = enclosing(changed_[y], layer);
  }
}

// Weighs each voxel and its neighbours 1, 2, 1 along every axis: first y, then x and z together.
void DensityField::blur(const Box& voxels) {
  constexpr int kTotalWeight = 4 * 4 * 4;
  const IVec3 size = voxels.size();
  const int stride = size.x + 2;
  columns_.resize(static_cast<size_t>(stride) * (size.z + 2));
  for (int row = 0; row < size.z + 2; ++row) {
    const auto line = [&](int up) {
      return &fullness_[voxel_index(0, clamp_voxel(voxels.min.y + up),
                                    clamp_voxel(voxels.min.z + row - 1))];
    };
    const std::array<const uint8_t*, 3> lines{line(-1), line(0), line(1)};
    for (int column = 0; column < stride; ++column) {
      const int x = clamp_voxel(voxels.min.x + column - 1);
      columns_[row * stride + column] =
          static_cast<uint16_t>(lines[0][x] + 2 * lines[1][x] + lines[2][x]);
    }
  }
  blurred_.resize(static_cast<size_t>(size.x) * size.z);
  const auto along_x = [&](int at) {
    return columns_[at] + 2 * columns_[at + 1] + columns_[at + 2];
  };
  for (int row = 0; row < size.z; ++row) {
    for (int column = 0; column < size.x; ++column) {
      const int at = row * stride + column;
      const int sum = along_x(at) + 2 * along_x(at + stride) + along_x(at + 2 * stride);
      blurred_[row * size.x + column] = static_cast<uint8_t>(sum / kTotalWeight);
    }
  }
}

}  // namespace qek::mesh
