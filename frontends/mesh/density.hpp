#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/world/query.hpp"

namespace qek::mesh {

// How much geometry lies around each point, on a coarse grid. Just off a surface it is zero in the
// open and rises in corners, so the renderer darkens by it. The ground below the floor plane
// counts.
class DensityField {
 public:
  static constexpr int kVoxelSize = 8;
  static constexpr int kVoxels = kWorldSize / kVoxelSize;  // on each axis

  // Receives a box of voxels one layer high, as rows along x: 0 for empty up to 255 for solid.
  using Sink = std::function<void(const Box& voxels, std::span<const uint8_t> density)>;

  DensityField();

  // Reports what differs from the last world's field. The first call compares with zero.
  void update(const Node& world, const Sink& sink);

 private:
  void compare(const PlacedNode& before, const PlacedNode& after, const Cube& cube);
  void fill(const PlacedNode& placed, const Cube& cube);
  void mark_changed(const Box& voxels);
  void blur(const Box& voxels);

  Node world_;
  std::vector<uint8_t> fullness_;
  std::array<Box, kVoxels> changed_{};  // in each layer
  std::vector<uint16_t> columns_;
  std::vector<uint8_t> blurred_;
};

}  // namespace qek::mesh
