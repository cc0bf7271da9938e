#include "sim/tools/corners.hpp"

#include <algorithm>

#include "sim/world/split.hpp"

namespace qek {
namespace {

// The corner, edge or face that a set of columns names, as a flat box that includes its max.
Box span_of_columns(const Box& box, uint8_t columns) {
  Box span{box.max, box.min};
  for (int column = 0; column < 4; ++column) {
    if ((columns >> column & 1) == 0) continue;
    const IVec3 corner = box.min + box.size() * IVec3(kColumnX[column], 0, kColumnZ[column]);
    span = {glm::min(span.min, corner), glm::max(span.max, corner)};
  }
  return span;
}

// The materials of a cube that is solid wherever it stands above the floor plane, however it is
// painted.
std::optional<Faces> faces_if_full(const Node& node, const Cube& cube, WorkBudget& work) {
  if (node.type() == NodeType::solid) return node.faces();
  if (!node.is_subdivided() || !work.visit()) return std::nullopt;
  std::optional<Faces> faces;
  for (int i = 0; i < 8; ++i) {
    const Cube part = cube.child(i);
    if (node.child(i).is_empty() && static_cast<float>(part.box().max.y) <= kFloorHeight) continue;
    faces = faces_if_full(node.child(i), part, work);
    if (!faces) break;
  }
  return faces;
}

std::optional<Node> pushed_cube(const Node& node, const Cube& cube, const PushCorners& push,
                                const Box& span, WorkBudget& work) {
  std::optional<Faces> faces = all_faces(push.material);
  if (!node.is_empty()) {
    faces = node.is_subdivided() ? faces_if_full(node, cube, work) : node.faces();
  }
  if (!faces) return std::nullopt;
  const Shape before = shape_to_push(node, push.top);
  Shape shape = before;
  for (int column = 0; column < 4; ++column) {
    const int x = cube.min.x + kColumnX[column] * cube.size;
    const int z = cube.min.z + kColumnZ[column] * cube.size;
    if (x < span.min.x || x > span.max.x || z < span.min.z || z > span.max.z) continue;
    int& bottom = shape.bottom[column];
    int& top = shape.top[column];
    if (bottom == kHighestBottom) bottom = top;  // a bottom corner is stored just short of the top
    if (push.top) {
      top = std::clamp(top + push.rise, bottom, kFullHeight);
    } else {
      bottom = std::clamp(bottom + push.rise, 0, top);
    }
  }
  return shape == before ? node : node_with_heights(shape.bottom, shape.top, *faces);
}

struct CornerPusher {
  const PushCorners& push;
  Box span;
  Box cubes;  // those of the layer that touch the span
  WorkBudget& work;
  bool met_smaller_shapes = false;

  Node apply(const Node& node, const Cube& cube) {
    if (!cubes.overlaps(cube.box()) || !work.visit()) return node;
    if (cube.size == push.grid) {
      const std::optional<Node> pushed = pushed_cube(node, cube, push, span, work);
      met_smaller_shapes = met_smaller_shapes || !pushed;
      return pushed.value_or(node);
    }
    const Node::Children before = split_node(node, cube.size, work);
    Node::Children children;
    for (int i = 0; i < 8; ++i) children[i] = apply(before[i], cube.child(i));
    return children == before ? node : Node::subdivided(std::move(children));
  }
};

}  // namespace

Box pushed_layer(const PushCorners& push) {
  const int grid = push.grid;
  const Box cells = touched_cells(push.box);
  if (cells.empty()) return {};
  Box layer{cells.min / grid * grid, (cells.max + grid - 1) / grid * grid};
  if (push.top) {
    layer.min.y = layer.max.y - grid;
  } else {
    layer.max.y = layer.min.y + grid;
  }
  return layer;
}

Shape shape_to_push(const Node& node, bool top) {
  if (!node.is_empty()) return shape_of(node);
  const Shape whole;
  return top ? Shape{whole.bottom, whole.bottom} : Shape{whole.top, whole.top};
}

std::optional<Node> with_corners_pushed(const Node& world, const PushCorners& push,
                                        WorkBudget& work) {
  const Box layer = pushed_layer(push);
  const Box span = span_of_columns(layer, push.columns);
  CornerPusher pusher{push, span, layer.intersection({span.min - 1, span.max + 1}), work};
  Node result = pusher.apply(world, Cube{});
  if (pusher.met_smaller_shapes) return std::nullopt;
  return result;
}

}  // namespace qek
