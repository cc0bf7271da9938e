#pragma once

#include "schemas/import/frame.hpp"
#include "schemas/import/vox/vox.hpp"
#include "sim/world/node.hpp"

namespace qek::importer {

// Where a voxel lies once Y is up. This is a turn, and no mirroring.
inline IVec3 upright(IVec3 voxel) { return {voxel.x, voxel.z, -1 - voxel.y}; }

// The material that looks most like a colour, given as 0xRRGGBB.
uint8_t nearest_material(uint32_t colour);

// The voxels that the frame keeps. Where eight share a cell, any of them fills it.
Result<Node> voxel_world(const Vox& vox, const Frame& frame);

}  // namespace qek::importer
