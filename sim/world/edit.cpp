#include "sim/world/edit.hpp"

#include <algorithm>

#include "sim/world/query.hpp"
#include "sim/world/split.hpp"

namespace qek {
namespace {

// A patch must be logged and sent as well as applied, so its bytes count as work: 1 MiB at most.
constexpr uint32_t kPatchBytesPerVisit = 16;
constexpr uint32_t kPatchCubeHeaderBytes = 16;
// A subtree this large that replaces a leaf goes whole. Looking for a shorter way would visit all
// of it.
constexpr uint32_t kMostBytesWorthSplitting = 16 << 10;

// What `edit` makes of a leaf that it covers.
Node edited_leaf(const Node& leaf, const RegionEdit& edit) {
  if (edit.op == EditOp::build) return Node::solid(all_faces(edit.material));
  if (edit.op == EditOp::carve || leaf.is_empty()) return {};
  Faces faces = leaf.faces();
  faces[static_cast<int>(edit.face)] = edit.material;
  return leaf.type() == NodeType::solid ? Node::solid(faces)
                                        : Node::deformed(leaf.corners(), faces);
}

Node edit_region(const Node& node, const Cube& cube, const RegionEdit& edit, WorkBudget& work) {
  if (!work.visit()) return node;
  if (!node.is_subdivided() || edit.op != EditOp::paint) {
    Node covered = edited_leaf(node, edit);
    if (covered == node || edit.box.contains(cube.box())) return covered;
  }
  Node::Children children = split_node(node, cube.size, work);
  const unsigned touched = children_overlapping(cube, edit.box);
  for (int i = 0; i < 8; ++i) {
    if ((touched >> i & 1) != 0) children[i] = edit_region(children[i], cube.child(i), edit, work);
  }
  return Node::subdivided(std::move(children));
}

Node replace_cube(const Node& node, const Cube& cube, const PatchCube& part, WorkBudget& work) {
  if (!work.visit()) return node;
  if (cube.size == part.cube.size) return part.node;
  Node::Children children = split_node(node, cube.size, work);
  const int index = cube.child_index(part.cube.min);
  children[index] = replace_cube(children[index], cube.child(index), part, work);
  return Node::subdivided(std::move(children));
}

// Appends the differences inside `cube`, as one cube where that is shorter, and returns their size.
uint64_t add_differences(const Node& before, const Node& after, const Cube& cube, Patch& patch) {
  if (before == after) return 0;
  const uint64_t whole_bytes = kPatchCubeHeaderBytes + after.cmap_bytes();
  const bool is_all_new = !before.is_subdivided() && after.cmap_bytes() > kMostBytesWorthSplitting;
  if (after.is_subdivided() && before.type() != NodeType::deformed && !is_all_new) {
    const size_t first = patch.cubes.size();
    uint64_t bytes = 0;
    for (int i = 0; i < 8; ++i) {
      bytes += add_differences(before.is_subdivided() ? before.child(i) : before, after.child(i),
                               cube.child(i), patch);
    }
    if (bytes < whole_bytes) return bytes;
    patch.cubes.resize(first);
  }
  patch.cubes.push_back({cube, after});
  return whole_bytes;
}

}  // namespace

Node edited(const Node& world, const RegionEdit& edit, WorkBudget& work) {
  RegionEdit whole_cells = edit;
  whole_cells.box = touched_cells(edit.box);
  return whole_cells.box.empty() ? world : edit_region(world, Cube{}, whole_cells, work);
}

Node edited(const Node& world, const Patch& patch, WorkBudget& work) {
  Node result = world;
  for (const PatchCube& part : patch.cubes) {
    if (!work.visit(part.node.cmap_bytes() / kPatchBytesPerVisit)) break;
    result = replace_cube(result, Cube{}, part, work);
  }
  return result;
}

Node edited(const Node& world, const RegionEdit& edit) {
  WorkBudget work = WorkBudget::unlimited();
  return edited(world, edit, work);
}

Node edited(const Node& world, const Patch& patch) {
  WorkBudget work = WorkBudget::unlimited();
  return edited(world, patch, work);
}

bool is_well_formed(const RegionEdit& edit) {
  return edit.op <= EditOp::paint && edit.face <= Face::pos_z;
}

bool is_well_formed(const Patch& patch) {
  return std::all_of(patch.cubes.begin(), patch.cubes.end(), [](const PatchCube& part) {
    return part.cube.is_aligned() && part.cube.size >> part.node.levels() >= kCellSize;
  });
}

Patch patch_between(const Node& before, const Node& after) {
  return patch_between(before, after, Cube{});
}

Patch patch_between(const Node& before, const Node& after, const Cube& cube) {
  Patch patch;
  add_differences(before, after, cube, patch);
  return patch;
}

int64_t most_work_of(const PatchCube& part) {
  return kWorldLog2 + part.node.cmap_bytes() / kPatchBytesPerVisit;
}

}  // namespace qek
