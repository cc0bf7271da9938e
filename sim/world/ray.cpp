#include "sim/world/ray.hpp"

#include <algorithm>
#include <limits>

#include "sim/world/bin_walk.hpp"
#include "sim/world/shape.hpp"

namespace qek {
namespace {

// In units. A blast's point is on a surface, to within rounding, and must not hide behind it.
constexpr float kSightMargin = 0.5F;
constexpr int kMissesInClutter = 3;  // occupied bins that a ray has passed through
constexpr size_t kStepsAhead = 10;

// Where a ray enters a piece. Only the nearest is worked out into a RayHit.
struct Entry {
  const Piece* piece = nullptr;
  float distance = std::numeric_limits<float>::infinity();
  bool is_on_box = true;
  Face face = Face::pos_y;  // these two are for the other sides of a prism
  Vec3 outward{0};
};

// `stretch` is the ray's in the piece's cube, which bounds the prism's other sides.
void try_prism(const Ray& ray, Stretch stretch, const Piece& piece, const Prism& prism,
               Entry& nearest) {
  Entry entry{&piece, stretch.enter};
  const auto clip = [&](Vec3 normal, Vec3 point, Face face) {
    const float depth = glm::dot(normal, point - ray.origin);
    const float outward = glm::dot(normal, ray.direction);
    if (outward == 0) return depth >= 0;
    const float distance = depth / outward;
    if (outward > 0) {
      stretch.exit = std::min(stretch.exit, distance);
    } else if (distance > entry.distance) {
      entry = {&piece, distance, false, face, normal};
    }
    return Stretch{entry.distance, stretch.exit}.exists();
  };
  const bool crosses = clip(prism.top_normal(), prism.top[0], Face::pos_y) &&
                       clip(prism.diagonal_normal(), prism.top[0], Face::pos_y) &&
                       clip(prism.bottom_normal(), prism.bottom[0], Face::neg_y);
  if (crosses && entry.distance < nearest.distance) nearest = entry;
}

[[gnu::noinline]] void try_slope(const Ray& ray, Stretch stretch, const Piece& piece,
                                 Entry& nearest) {
  for_each_prism(shape_of(piece.corners()), piece.cube(),
                 [&](const Prism& prism) { try_prism(ray, stretch, piece, prism, nearest); });
}

// True if the ray enters any of them.
bool try_pieces(const Ray& ray, const Gauge& gauge, std::span<const Piece> pieces, Entry& nearest) {
  for (const Piece& piece : pieces) {
    const Stretch stretch = gauge.within(piece.min(), piece.max());
    if (!stretch.exists() || stretch.enter >= nearest.distance) continue;
    if (piece.is_deformed()) {
      try_slope(ray, stretch, piece, nearest);
    } else {
      nearest = {&piece, stretch.enter};
    }
  }
  return nearest.piece != nullptr;
}

// A ray that keeps passing through occupied bins would wait for each one's pieces to come from
// memory. So it looks ahead, and asks for several at once.
[[gnu::noinline, gnu::flatten]] void walk_through_clutter(const Ray& ray, Bins& bins, BinWalk walk,
                                                          Entry& nearest) {
  std::array<unsigned, kStepsAhead> ahead;
  while (!walk.is_over()) {
    size_t count = 0;
    for (size_t steps = 0; steps < kStepsAhead && walk.advance(); ++steps) {
      ahead[count] = walk.bin();
      count += bins.is_occupied(walk.bin()) ? 1 : 0;
    }
    for (size_t i = 0; i < count; ++i) bins.prefetch(ahead[i]);
    for (size_t i = 0; i < count; ++i) {
      if (try_pieces(ray, walk.gauge(), bins.pieces_in(ahead[i]), nearest)) return;
    }
  }
}

Entry first_entry(Bins& bins, const Ray& ray, const Gauge& gauge) {
  Entry nearest;
  const Stretch among_bins = gauge.within(bins.min(), bins.max());
  if (!among_bins.exists()) return nearest;
  BinWalk walk(ray, gauge, among_bins);
  int misses = 0;
  do {
    if (!bins.is_occupied(walk.bin())) continue;
    if (try_pieces(ray, gauge, bins.pieces_in(walk.bin()), nearest)) break;
    if (++misses == kMissesInClutter) {
      walk_through_clutter(ray, bins, walk, nearest);
      break;
    }
  } while (walk.advance());
  return nearest;
}

// The point is put exactly on the plane, which `planes` has in the lane of `axis`.
void place_on_plane(RayHit& hit, const Ray& ray, int axis, Float4 planes) {
  const Int4 is_axis = Int4{0, 1, 2, 3} == axis;
  const Float4 direction = lanes(ray.direction);
  const Int4 is_falling = is_axis & (direction < 0);
  hit.point = xyz(is_axis ? planes : lanes(ray.origin) + direction * hit.distance);
  hit.normal = xyz(floats(is_axis - 2 * is_falling));  // -1 along the axis, or +1 if falling
  hit.face = face_on(axis, sum(is_falling) != 0);
}

int main_axis(Vec3 direction) {
  const Vec3 size = glm::abs(direction);
  const int level_axis = size.x >= size.z ? 0 : 2;
  return size.y > size[level_axis] ? 1 : level_axis;
}

void fill_hit(RayHit& hit, const Ray& ray, const Gauge& gauge, const Entry& entry) {
  hit.distance = entry.distance;
  hit.piece = entry.piece->box();
  if (!entry.is_on_box) {
    hit.point = ray.at(entry.distance);
    hit.normal = glm::normalize(entry.outward);
    hit.face = entry.face;
  } else if (entry.distance == 0) {
    // A ray that starts inside is given the face that it looks away from.
    place_on_plane(hit, ray, main_axis(ray.direction), lanes(ray.origin));
  } else {
    const Float4 sides = gauge.is_falling() ? entry.piece->max() : entry.piece->min();
    const Int4 is_entered = gauge.to(sides) == entry.distance;
    place_on_plane(hit, ray, greater(is_entered[1] & 1, is_entered[2] & 2), sides);
  }
}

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
    nearest = RayHit{.distance = distance,
                     .surface = is_floor ? Surface::floor_plane : Surface::world_edge};
    place_on_plane(*nearest, ray, axis, lanes(Vec3(plane)));
  }
  return nearest;
}

}  // namespace

// One function but for its two rare paths, so that the walk stays in registers.
[[gnu::flatten]] std::optional<RayHit> cast_at_geometry(Collider& collider, const Ray& ray) {
  Bins& bins = collider.bins();
  const Gauge gauge(ray);
  const Entry entry = first_entry(bins, ray, gauge);
  std::optional<RayHit> hit;
  if (entry.piece != nullptr) fill_hit(hit.emplace(), ray, gauge, entry);
  return hit;
}

std::optional<RayHit> cast_ray(Collider& collider, const Ray& ray) {
  const auto geometry = cast_at_geometry(collider, ray);
  // Geometry whose top is level with the floor plane wins, whichever way the distances round.
  if (geometry && geometry->point.y >= kFloorHeight) return geometry;
  const auto boundary = hit_on_boundary(ray);
  return boundary ? boundary : geometry;
}

bool can_see(Collider& collider, Vec3 eye, Vec3 point) {
  const float distance = glm::distance(eye, point);
  if (distance <= kSightMargin) return true;
  return !cast_at_geometry(collider, {eye, (point - eye) / distance, distance - kSightMargin});
}

std::optional<float> distance_to_box(const Ray& ray, Vec3 min, Vec3 max) {
  const Stretch stretch = Gauge(ray).within(lanes(min), lanes(max));
  if (!stretch.exists()) return std::nullopt;
  return stretch.enter;
}

}  // namespace qek
