#include "frontends/client/editor/corner_pick.hpp"

#include <cmath>

#include "sim/tools/corners.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/split.hpp"

namespace qek::client {
namespace {

constexpr int kNotchHeight = kFullHeight / 8;  // as in Cube 2
// These three are shares of the box, or of the grid.
constexpr float kFaceMiddleReach = 1.0F / 6;
constexpr float kHoldReach = 1.0F / 3;
constexpr float kHandleRadius = 1.0F / 12;

uint8_t columns_where(auto&& is_wanted) {
  uint8_t columns = 0;
  for (int column = 0; column < 4; ++column) {
    if (is_wanted(kColumnX[column] == 1, kColumnZ[column] == 1)) columns |= 1 << column;
  }
  return columns;
}

uint8_t columns_near(const Box& box, Vec3 point, CornerPick::Reach reach) {
  const Vec3 from_middle = (point - Vec3(box.min)) / Vec3(box.size()) - 0.5F;
  const Vec3 distance = glm::abs(from_middle);
  const bool is_corner = reach == CornerPick::Reach::corner;
  const bool is_face = std::max(distance.x, distance.z) < kFaceMiddleReach;
  const bool x_counts = is_corner || (!is_face && distance.x >= distance.z);
  const bool z_counts = is_corner || (!is_face && distance.x < distance.z);
  return columns_where([&](bool high_x, bool high_z) {
    return (!x_counts || high_x == (from_middle.x > 0)) &&
           (!z_counts || high_z == (from_middle.z > 0));
  });
}

Node node_in(const Node& world, const Cube& cube) {
  WorkBudget work;
  return subtree_at(world, cube, work);
}

}  // namespace

CornerPick::CornerPick(const Node& world, const Box& box, int grid, const Pointer& pointer,
                       Reach reach)
    : push_{box, static_cast<uint16_t>(grid)}, taken_at_(pointer.hit.point) {
  push_.columns = columns_near(box, taken_at_, reach);
  const auto layer = [&](bool top) { return pushed_layer({box, push_.grid, top}); };
  const auto gap_to = [&](bool top) {
    push_.box = layer(top);
    return std::abs(corner_height(world, first_column(), top) - taken_at_.y);
  };
  const Face face = pointer.hit.face;
  push_.top = axis_of(face) == 1 ? is_positive(face) : gap_to(true) <= gap_to(false);
  push_.box = layer(push_.top);
}

Cube CornerPick::cube_at(int column) const {
  const IVec3 far = push_.box.size() - int{push_.grid};
  return {push_.box.min + far * IVec3(kColumnX[column], 0, kColumnZ[column]), push_.grid};
}

float CornerPick::corner_height(const Node& world, int column, bool top) const {
  const Cube cube = cube_at(column);
  const Shape shape = shape_to_push(node_in(world, cube), top);
  return column_point(cube, column, (top ? shape.top : shape.bottom)[column]).y;
}

PushCorners CornerPick::turn_wheel(const Node& world, bool inward, uint8_t material) {
  const int direction = inward == push_.top ? -1 : 1;
  const Cube cube = cube_at(first_column());
  const Cube next{cube.min + IVec3(0, direction * cube.size, 0), cube.size};
  const auto is_used_up = [&](const Cube& place) {
    const Node node = node_in(world, place);
    if (inward) return node.is_empty();
    const int end = push_.top ? place.box().max.y : place.min.y;
    return node.type() == NodeType::solid ||
           (node.is_subdivided() && taken_at_.y == static_cast<float>(end));
  };
  if (next.is_aligned() && is_used_up(cube) && !is_used_up(next)) {
    push_.box = shifted(push_.box, next.min - cube.min);
  }
  push_.rise = static_cast<int16_t>(direction * kNotchHeight);
  push_.material = material;
  has_pushed_ = true;
  return push_;
}

bool CornerPick::holds_along(const Ray& ray) const {
  const Vec3 nearest = ray.at(glm::dot(taken_at_ - ray.origin, ray.direction));
  return has_pushed_ && glm::distance(nearest, taken_at_) < kHoldReach * push_.grid;
}

void CornerPick::add_marks(const Node& world, std::vector<Mark>& marks) const {
  marks.push_back({MarkKind::cursor, push_.box.min, push_.box.max});
  const float radius = kHandleRadius * push_.grid;
  for (int column = 0; column < 4; ++column) {
    if ((push_.columns >> column & 1) == 0) continue;
    Vec3 corner = column_point(cube_at(column), column, 0);
    corner.y = corner_height(world, column, push_.top);
    marks.push_back({MarkKind::corner, corner - radius, corner + radius});
  }
}

}  // namespace qek::client
