#pragma once

#include "sim/world/lanes.hpp"
#include "sim/world/ray.hpp"

namespace qek {

// The stretch of a ray that is inside a box.
struct Stretch {
  float enter = 0;
  float exit = 0;

  bool exists() const { return enter <= exit && exit > 0; }
};

// Measures distances along one ray to axis-aligned planes.
class Gauge {
 public:
  explicit Gauge(const Ray& ray)
      : origin_(lanes(ray.origin)), length_(lanes(Vec3(0), greater(ray.length, kLeastLength))) {
    const Float4 direction = lanes(ray.direction, 1);
    const Float4 slowest = Float4{} + kLeastComponent;
    inverse_ = 1 / (greater(direction, -direction) < slowest ? slowest : direction);
  }

  Int4 is_falling() const { return inverse_ < 0; }
  Float4 to(Float4 planes) const { return (planes - origin_) * inverse_; }

  // The spare lanes bring in the ray's two ends.
  Stretch within(Float4 min, Float4 max) const {
    const Float4 to_min = to(min);
    const Float4 to_max = to(max) + length_;
    return {greatest(lesser(to_min, to_max))[0], least(greater(to_min, to_max))[0]};
  }

 private:
  // A ray this slow along an axis never crosses a plane of it. Infinity would give 0 * inf = NaN.
  static constexpr float kLeastComponent = 1e-30F;
  // In units. A ray of no length still hits what it starts inside.
  static constexpr float kLeastLength = 1e-30F;

  Float4 origin_;
  Float4 length_;
  Float4 inverse_;
};

}  // namespace qek
