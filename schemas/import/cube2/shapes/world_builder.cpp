#include "schemas/import/cube2/shapes/world_builder.hpp"

#include <algorithm>

#include "schemas/import/cube2/shapes/deformed.hpp"
#include "sim/world/split.hpp"

namespace qek::importer {
namespace {

// One cube has a slope's corners, but may fold along the other diagonal. Where that would show,
// smaller cubes follow Cube's fold.
Node slope_node(const Shape& shape, int size, Faces faces, WorkBudget& work) {
  constexpr int kWorstFold = kFullHeight / 2;  // half a unit
  const auto fold = [&](const Heights& h) {
    return std::abs(h[0] + h[2] - h[1] - h[3]) * size / 2;
  };
  if (size > kCellSize && std::max(fold(shape.top), fold(shape.bottom)) > kWorstFold) {
    return resample(shape, size, faces, work);
  }
  return node_with_heights(shape.bottom, shape.top, faces);
}

struct WorldBuilder {
  const Ogz& ogz;
  const Frame& frame;
  const Fills& fills;
  const Painter& paint;
  WorkBudget& work;
  Box kept;  // in the world

  Cube in_world(const OgzPlace& place) const {
    return {frame.to_world(place.cube.box()).min, place.cube.size * frame.magnification()};
  }

  // The smallest node under `place` that holds all of `box`, if `place` does.
  OgzPlace narrowed(OgzPlace place, const Box& box) const {
    while (ogz[place].type == NodeType::subdivided && in_world(place).size > kCellSize) {
      const unsigned children = children_overlapping(in_world(place), box);
      if ((children & (children - 1)) != 0) break;
      place = ogz.child(place, __builtin_ctz(children));
    }
    return place;
  }

  Node build(const Cube& cube, const OgzPlace& around) const {
    const Box part = kept.intersection(cube.box());
    if (part.empty() || !work.visit()) return {};
    const OgzPlace place = narrowed(around, part);
    if (ogz[place].type == NodeType::subdivided) {
      if (cube.size == kCellSize) return merged_cell(place);
    } else if (fills[place.index] == Fill::nothing) {
      return {};
    } else if (part == cube.box()) {
      return part_of_leaf(place, cube);
    }
    Node::Children children;
    for (int i = 0; i < 8; ++i) children[i] = build(cube.child(i), place);
    return Node::subdivided(std::move(children));
  }

  bool is_whole(const OgzPlace& leaf) const {
    return fills[leaf.index] == Fill::whole_cube || ogz[leaf].type == NodeType::solid;
  }

  Node part_of_leaf(const OgzPlace& leaf, const Cube& cube) const {
    const Faces faces = paint(leaf);
    if (is_whole(leaf)) return Node::solid(faces);
    const std::optional<Shape> shape = vertical_shape(ogz[leaf]);
    if (shape && in_world(leaf) == cube) return slope_node(*shape, cube.size, faces, work);
    return ConvexSolid(ogz[leaf], in_world(leaf), faces).part_in(cube, work);
  }

  // At scale 0.25, eight of Cube's smallest cubes share a cell. It is filled from side to side, so
  // that no thin wall is lost, but only as high as they reach, so that no floor rises.
  Node merged_cell(const OgzPlace& parent) const {
    int top = 0;
    Faces faces{};
    for (int i = 0; i < 8; ++i) {
      const OgzPlace leaf = ogz.child(parent, i);
      if (fills[leaf.index] == Fill::nothing) continue;
      const Faces own = paint(leaf);
      for (int face = 0; face < kFaceCount; ++face) {
        const bool is_outermost = ((i >> axis_of(Face(face)) & 1) == 1) == is_positive(Face(face));
        if (is_outermost || top == 0) faces[face] = own[face];
      }
      top = std::max(top, (1 + (i >> 1 & 1)) * kFullHeight / 2);
    }
    return node_with_heights({}, {top, top, top, top}, faces);
  }
};

}  // namespace

Fills fills_that_block(const Ogz& ogz) {
  Fills fills(ogz.nodes.size());
  std::transform(ogz.nodes.begin(), ogz.nodes.end(), fills.begin(), [](const OgzNode& node) {
    if (node.is_noclip) return Fill::nothing;
    if (node.is_clip || node.is_glass) return Fill::whole_cube;
    return node.type == NodeType::empty ? Fill::nothing : Fill::own_shape;
  });
  return fills;
}

Node build_world(const Ogz& ogz, const Frame& frame, const Fills& fills, const Painter& paint,
                 WorkBudget& work) {
  const Box kept = frame.kept.intersection(ogz.root().cube.box());
  if (kept.empty()) return {};
  return WorldBuilder{ogz, frame, fills, paint, work, touched_cells(frame.to_world(kept))}.build(
      {}, ogz.root());
}

}  // namespace qek::importer
