#include "sim/tools/block.hpp"

#include <optional>

#include "sim/world/query.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/split.hpp"

namespace qek {
namespace {

// Sharing a subtree is free, but the patch that carries it will have to walk it.
constexpr uint32_t kSharedBytesPerVisit = 16;

int swapped_axis(int axis, const Orientation& orientation) {
  return orientation.swaps_xz ? 2 - axis : axis;
}

// The part of a box of `size`, with a corner at the origin, that `orientation` moves onto `part`.
Box moved_from(const Box& part, IVec3 size, const Orientation& orientation) {
  Box source;
  for (int axis = 0; axis < 3; ++axis) {
    const int low = part.min[swapped_axis(axis, orientation)];
    const int high = part.max[swapped_axis(axis, orientation)];
    source.min[axis] = orientation.flips[axis] ? size[axis] - high : low;
    source.max[axis] = orientation.flips[axis] ? size[axis] - low : high;
  }
  return source;
}

// The same for the eighths of a cube, each given as 0 or 1 along every axis.
IVec3 eighth_moved_from(IVec3 eighth, const Orientation& orientation) {
  return moved_from({eighth, eighth + 1}, IVec3(2), orientation).min;
}

Faces oriented(const Faces& faces, const Orientation& orientation) {
  Faces result{};
  for (int face = 0; face < kFaceCount; ++face) {
    const int axis = swapped_axis(axis_of(Face(face)), orientation);
    const Face source = face_on(axis, is_positive(Face(face)) != orientation.flips[axis]);
    result[face] = faces[static_cast<int>(source)];
  }
  return result;
}

Node oriented_slope(const Node& leaf, const Orientation& orientation) {
  const Shape source = shape_of(leaf);
  Shape shape;
  for (int column = 0; column < 4; ++column) {
    const IVec3 corner = eighth_moved_from({kColumnX[column], 0, kColumnZ[column]}, orientation);
    const int from = corner.z == 0 ? corner.x : 3 - corner.x;
    // A bottom corner cannot quite reach the top, so its highest stands for the top itself.
    const int bottom = source.bottom[from] == kHighestBottom ? kFullHeight : source.bottom[from];
    shape.bottom[column] = orientation.flips[1] ? kFullHeight - source.top[from] : bottom;
    shape.top[column] = orientation.flips[1] ? kFullHeight - bottom : source.top[from];
  }
  return node_with_heights(shape.bottom, shape.top, oriented(leaf.faces(), orientation));
}

Node oriented(const Node& node, const Orientation& orientation, WorkBudget& work) {
  if (node.is_empty() || orientation == Orientation{} || !work.visit()) return node;
  if (node.type() == NodeType::solid) return Node::solid(oriented(node.faces(), orientation));
  if (node.type() == NodeType::deformed) return oriented_slope(node, orientation);
  const Cube eighths{IVec3(0), 2};
  Node::Children children;
  for (int i = 0; i < 8; ++i) {
    const int from = eighths.child_index(eighth_moved_from(eighths.child(i).min, orientation));
    children[i] = oriented(node.child(from), orientation, work);
  }
  return Node::subdivided(std::move(children));
}

// The empty or solid leaf that fills `box`, if a look at the cubes of `size` around it shows one.
std::optional<Node> uniform_leaf(const Node& world, const Box& box, int size) {
  const IVec3 first = box.min / size;
  const IVec3 last = (box.max - 1) / size;
  std::optional<Node> leaf;
  for (int z = first.z; z <= last.z; ++z) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const Node& node = *find_node(world, {IVec3(x, y, z) * size, size}).node;
        if (node.type() >= NodeType::deformed || (leaf && *leaf != node)) return std::nullopt;
        leaf = node;
      }
    }
  }
  return leaf;
}

// Resamples the slopes in `box` that are larger than `size`. Doing it once, first, costs their
// surface; doing it for each cube that they land on would cost their volume.
Node with_slopes_cut(const Node& node, const Cube& cube, const Box& box, int size,
                     WorkBudget& work) {
  const bool is_plain = node.type() < NodeType::deformed;
  if (is_plain || cube.size <= size || !box.overlaps(cube.box()) || !work.visit()) return node;
  Node::Children children = split_node(node, cube.size, work);
  for (int i = 0; i < 8; ++i) {
    children[i] = with_slopes_cut(children[i], cube.child(i), box, size, work);
  }
  return Node::subdivided(std::move(children));
}

struct Stamp {
  Block block;
  const Placement& placement;
  Box target;
  WorkBudget& work;

  Box source_of(const Box& part) const {
    const Box source = moved_from({part.min - target.min, part.max - target.min}, block.box.size(),
                                  placement.orientation);
    return {source.min + block.box.min, source.max + block.box.min};
  }

  // The largest cubes that land exactly on cubes of the world.
  int aligned_size() const {
    const IVec3 corner = source_of(Cube{}.box()).min;
    return 1 << __builtin_ctz(corner.x | corner.y | corner.z | kWorldSize);
  }

  // What the block brings to `cube`, if that is known without looking at its halves.
  std::optional<Node> brought_to(const Cube& cube) const {
    const Box source = source_of(cube.box().intersection(target));
    std::optional<Node> content = uniform_leaf(block.world, source, cube.size);
    const Cube source_cube{source.min, cube.size};
    if (!content && source == source_cube.box() && source_cube.is_aligned()) {
      content = subtree_at(block.world, source_cube, work);
    }
    return content;
  }

  Node onto(const Node& node, const Cube& cube) const {
    if (!target.overlaps(cube.box()) || !work.visit()) return node;
    if (const std::optional<Node> brought = brought_to(cube)) {
      const bool keeps_what_is_there = placement.air == Air::is_ignored && !node.is_empty();
      if (keeps_what_is_there && brought->is_empty()) return node;
      if (!keeps_what_is_there || !brought->is_subdivided()) {
        Node content = oriented(*brought, placement.orientation, work);
        if (content == node) return node;
        if (target.contains(cube.box())) {
          work.visit(content.cmap_bytes() / kSharedBytesPerVisit);
          return content;
        }
      }
    }
    Node::Children children = split_node(node, cube.size, work);
    for (int i = 0; i < 8; ++i) children[i] = onto(children[i], cube.child(i));
    return Node::subdivided(std::move(children));
  }
};

Node cropped_to(const Node& node, const Cube& cube, const Box& box, WorkBudget& work) {
  if (!box.overlaps(cube.box())) return {};
  if (!node.is_subdivided() || box.contains(cube.box()) || !work.visit()) return node;
  Node::Children children;
  for (int i = 0; i < 8; ++i) children[i] = cropped_to(node.child(i), cube.child(i), box, work);
  return Node::subdivided(std::move(children));
}

}  // namespace

Orientation Orientation::mirrored(int axis) const {
  Orientation result = *this;
  bool& flip = result.flips[swapped_axis(axis, *this)];
  flip = !flip;
  return result;
}

Orientation Orientation::turned(int quarter_turns) const {
  Orientation result = *this;
  for (int i = 0; i < quarter_turns % 4; ++i) {
    result = result.mirrored(2);
    result.swaps_xz = !result.swaps_xz;
  }
  return result;
}

IVec3 Orientation::size_of(const Box& box) const {
  const IVec3 size = box.size();
  return swaps_xz ? IVec3(size.z, size.y, size.x) : size;
}

Node with_block(const Node& world, const Block& block, const Placement& placement,
                WorkBudget& work) {
  const Box target{placement.min, placement.min + placement.orientation.size_of(block.box)};
  Stamp stamp{block, placement, target, work};
  stamp.block.world = with_slopes_cut(block.world, Cube{}, block.box, stamp.aligned_size(), work);
  return stamp.onto(world, Cube{});
}

Block cropped(const Block& block, WorkBudget& work) {
  return {cropped_to(block.world, Cube{}, block.box, work), block.box};
}

}  // namespace qek
