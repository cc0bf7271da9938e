#include "frontends/client/editor/pointer.hpp"

namespace qek::client {
namespace {

// Takes a point off a surface, and is far less than the least push of a corner can move one.
constexpr float kNudgeUnits = 1.0F / 64;

}  // namespace

Box Pointer::inner_cube(int grid) const {
  Vec3 point = hit.point - hit.normal * kNudgeUnits;
  if (hit.surface == Surface::geometry) {
    point = glm::clamp(point, Vec3(hit.piece.min), Vec3(hit.piece.max) - kNudgeUnits);
  }
  return grid_cube_at(point, grid);
}

Box Pointer::outer_cube(int grid) const {
  const int axis = axis_of(hit.face);
  Vec3 point = Vec3(inner_cube(grid).min);
  point[axis] = hit.point[axis] + (is_positive(hit.face) ? kNudgeUnits : -kNudgeUnits);
  return grid_cube_at(point, grid);
}

std::optional<Pointer> pointer_along(Collider& collider, const Ray& ray) {
  const std::optional<RayHit> hit = cast_ray(collider, ray);
  if (!hit || hit->surface == Surface::world_edge) return std::nullopt;
  return Pointer{*hit};
}

void Drag::follow(const Ray& ray) {
  const int axis = axis_of(start.hit.face);
  const float gap = start.hit.point[axis] - ray.origin[axis];
  if (gap * ray.direction[axis] <= 0) return;
  end = ray.at(glm::min(gap / ray.direction[axis], ray.length));
}

Box Drag::layer(const Box& first, int grid) const {
  const int axis = axis_of(start.hit.face);
  Vec3 point = end;
  point[axis] = static_cast<float>(first.min[axis]);
  return enclosing(first, grid_cube_at(point, grid));
}

Box grid_cube_at(Vec3 point, int grid) {
  const IVec3 min = IVec3(glm::clamp(point, Vec3(0), Vec3(kWorldSize - 1))) / grid * grid;
  return {min, min + grid};
}

Box shifted(const Box& box, IVec3 offset) { return {box.min + offset, box.max + offset}; }

bool fits_in_world(const Box& box) { return Cube{}.box().contains(box); }

Face face_ahead(uint16_t yaw) {
  constexpr std::array<Face, 4> kByQuarter{Face::neg_z, Face::neg_x, Face::pos_z, Face::pos_x};
  return kByQuarter[(yaw + kQuarterTurn / 2) / kQuarterTurn % 4];
}

}  // namespace qek::client
