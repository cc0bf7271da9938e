#include "frontends/client/editor/paster.hpp"

namespace qek::client {

void Paster::turn(int quarter_turns) {
  paste_.quarter_turns = (paste_.quarter_turns + quarter_turns) % 4;
}

// A mirror image reverses the turns made before it, and one along Z is one along X turned by half.
void Paster::mirror(int axis) {
  paste_.mirrored = !paste_.mirrored;
  paste_.quarter_turns = (4 - paste_.quarter_turns + axis) % 4;
}

void Paster::follow(const Block& clipboard, const Pointer& pointer, int grid) {
  const IVec3 size = placement_of(paste_).orientation.size_of(clipboard.box);
  const Box cube = pointer.outer_cube(grid);
  face_ = pointer.hit.face;
  const int axis = axis_of(face_);
  IVec3 min = cube.min - (size - 1) / 2 / grid * grid;
  min.y = cube.min.y;  // so that a thing held against a wall stands where the crosshair is
  min[axis] = is_positive(face_) ? cube.min[axis] : cube.max[axis] - size[axis];
  paste_.min = glm::clamp(min + normal_of(face_) * lift_ * grid, IVec3(0), kWorldSize - size);
  box_ = {paste_.min, paste_.min + size};
  if (previewed_ == paste_) return;
  previewed_ = paste_;
  WorkBudget work;
  preview_ = with_block({}, clipboard, placement_of(paste_), work);
  if (work.exceeded()) preview_ = {};
}

}  // namespace qek::client
