#include "sim/world/ray.hpp"

#include <algorithm>
#include <cmath>

#include "sim/world/shape.hpp"

namespace qek {
namespace {

// A ray this slow along an axis never crosses a plane of it. Infinity would give 0 * inf = NaN.
constexpr float kLeastComponent = 1e-30F;
// In units. A blast's point is on a surface, to within rounding, and must not hide behind it.
constexpr float kSightMargin = 0.5F;
constexpr int kNoAxis = -1;

Vec3 reciprocal(Vec3 direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(direction[axis]) < kLeastComponent) direction[axis] = kLeastComponent;
  }
  return 1.0F / direction;
}

// The stretch of a ray that is inside something.
struct Stretch {
  float enter = 0;
  float exit = 0;
  int axis = kNoAxis;  // of the plane that it enters by; none if the ray starts inside
};

std::optional<Stretch> stretch_in_box(const Ray& ray, Vec3 inverse, Vec3 min, Vec3 max) {
  Stretch stretch{0, ray.length};
  for (int axis = 0; axis < 3; ++axis) {
    const float to_min = (min[axis] - ray.origin[axis]) * inverse[axis];
    const float to_max = (max[axis] - ray.origin[axis]) * inverse[axis];
    const float leave = std::max(to_min, to_max);
    if (leave <= 0) return std::nullopt;
    stretch.exit = std::min(stretch.exit, leave);
    if (const float enter = std::min(to_min, to_max); enter >= stretch.enter) {
      stretch.enter = enter;
      stretch.axis = axis;
    }
  }
  if (stretch.enter > stretch.exit) return std::nullopt;
  return stretch;
}

RayHit hit_on_plane(const Ray& ray, float distance, int axis, float plane) {
  const Face face = face_on(axis, ray.direction[axis] < 0);
  RayHit hit{
      .distance = distance, .point = ray.at(distance), .normal = normal_of(face), .face = face};
  hit.point[axis] = plane;
  return hit;
}

// Where the ray enters the cube. From inside, it is given the face that it looks away from.
RayHit hit_on_cube(const Ray& ray, const Stretch& stretch, const Cube& cube) {
  if (stretch.axis == kNoAxis) {
    const Vec3 size = glm::abs(ray.direction);
    const int level_axis = size.x >= size.z ? 0 : 2;
    const int axis = size.y > size[level_axis] ? 1 : level_axis;
    return hit_on_plane(ray, 0, axis, ray.origin[axis]);
  }
  const int plane = cube.min[stretch.axis] + (ray.direction[stretch.axis] < 0 ? cube.size : 0);
  return hit_on_plane(ray, stretch.enter, stretch.axis, static_cast<float>(plane));
}

// `stretch` is the ray's in the cube, which bounds the prism's other sides.
std::optional<RayHit> hit_on_prism(const Ray& ray, const Stretch& stretch, const Cube& cube,
                                   const Prism& prism) {
  RayHit hit = hit_on_cube(ray, stretch, cube);
  float exit = stretch.exit;
  const auto clip = [&](Vec3 normal, Vec3 point, Face face) {
    const float depth = glm::dot(normal, point - ray.origin);
    const float outward = glm::dot(normal, ray.direction);
    if (outward == 0) return depth >= 0;
    const float distance = depth / outward;
    if (outward > 0) {
      exit = std::min(exit, distance);
      return distance > 0;
    }
    if (distance > hit.distance) {
      hit = {.distance = distance,
             .point = ray.at(distance),
             .normal = glm::normalize(normal),
             .face = face};
    }
    return true;
  };
  const bool crosses = clip(prism.top_normal(), prism.top[0], Face::pos_y) &&
                       clip(prism.bottom_normal(), prism.bottom[0], Face::neg_y) &&
                       clip(prism.diagonal_normal(), prism.top[0], Face::pos_y);
  if (!crosses || hit.distance > exit) return std::nullopt;
  return hit;
}

// Walks the tree front to back.
class RayWalk {
 public:
  explicit RayWalk(const Ray& ray) : ray_(ray), inverse_(reciprocal(ray.direction)) {
    for (int axis = 0; axis < 3; ++axis) {
      if (inverse_[axis] < 0) first_child_ |= 1 << axis;
    }
  }

  std::optional<RayHit> cast(const Node& world) {
    const auto stretch = stretch_in_box(ray_, inverse_, Vec3(0), Vec3(kWorldSize));
    if (stretch && !world.is_empty()) visit(world, Cube{}, *stretch);
    return hit_;
  }

 private:
  bool visit(const Node& node, const Cube& cube, Stretch stretch) {
    if (!node.is_subdivided()) return visit_leaf(node, cube, stretch);
    const Vec3 to_middle = (Vec3(cube.min + cube.size / 2) - ray_.origin) * inverse_;
    int crossed = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (to_middle[axis] <= stretch.enter) crossed |= 1 << axis;
    }
    for (;;) {  // at most four children
      Stretch next{stretch.exit, stretch.exit};
      for (int axis = 0; axis < 3; ++axis) {
        if ((crossed >> axis & 1) == 0 && to_middle[axis] <= next.enter) {
          next.enter = to_middle[axis];
          next.axis = axis;
        }
      }
      const int index = crossed ^ first_child_;
      const Node& child = node.child(index);
      if (!child.is_empty() &&
          visit(child, cube.child(index), {stretch.enter, next.enter, stretch.axis})) {
        return true;
      }
      if (next.axis == kNoAxis) return false;
      crossed |= 1 << next.axis;
      stretch = next;
    }
  }

  bool visit_leaf(const Node& leaf, const Cube& cube, const Stretch& stretch) {
    if (leaf.type() == NodeType::solid) {
      hit_ = hit_on_cube(ray_, stretch, cube);
    } else {
      for_each_prism(shape_of(leaf), cube, [&](const Prism& prism) {
        const auto hit = hit_on_prism(ray_, stretch, cube, prism);
        if (hit && (!hit_ || hit->distance < hit_->distance)) hit_ = hit;
      });
    }
    if (hit_) hit_->cube = cube;
    return hit_.has_value();
  }

  const Ray& ray_;
  Vec3 inverse_;
  int first_child_ = 0;
  std::optional<RayHit> hit_;
};

// The floor plane or the world's edge, whichever comes first.
std::optional<RayHit> hit_on_boundary(const Ray& ray) {
  std::optional<RayHit> nearest;
  for (int axis = 0; axis < 3; ++axis) {
    if (ray.direction[axis] == 0) continue;
    const bool is_floor = axis == 1 && ray.direction.y < 0;
    const float near_side = is_floor ? kFloorHeight : 0;
    const float plane = ray.direction[axis] > 0 ? kWorldSize : near_side;
    const float distance = std::max(0.0F, (plane - ray.origin[axis]) / ray.direction[axis]);
    if (distance > (nearest ? nearest->distance : ray.length)) continue;
    nearest = hit_on_plane(ray, distance, axis, plane);
    nearest->surface = is_floor ? Surface::floor_plane : Surface::world_edge;
  }
  return nearest;
}

}  // namespace

std::optional<RayHit> cast_at_geometry(const Node& world, const Ray& ray) {
  return RayWalk(ray).cast(world);
}

std::optional<RayHit> cast_ray(const Node& world, const Ray& ray) {
  const auto geometry = cast_at_geometry(world, ray);
  // Geometry whose top is level with the floor plane wins, whichever way the distances round.
  if (geometry && geometry->point.y >= kFloorHeight) return geometry;
  const auto boundary = hit_on_boundary(ray);
  return boundary ? boundary : geometry;
}

bool can_see(const Node& world, Vec3 eye, Vec3 point) {
  const float distance = glm::distance(eye, point);
  if (distance <= kSightMargin) return true;
  return !cast_at_geometry(world, {eye, (point - eye) / distance, distance - kSightMargin});
}

std::optional<float> distance_to_box(const Ray& ray, Vec3 min, Vec3 max) {
  const auto stretch = stretch_in_box(ray, reciprocal(ray.direction), min, max);
  if (!stretch) return std::nullopt;
  return stretch->enter;
}

}  // namespace qek
