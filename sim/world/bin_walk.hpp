#pragma once

#include "sim/world/bins.hpp"
#include "sim/world/gauge.hpp"

namespace qek {

// Steps through the bins along a ray. Which axis comes next cannot be predicted, so it is chosen
// without a branch.
class BinWalk {
 public:
  // `stretch` is inside the world. The walk may go a few bins past its end, and those may be
  // anywhere: that only costs their pieces a test, which they fail.
  BinWalk(const Ray& ray, const Gauge& gauge, const Stretch& stretch) : gauge_(gauge) {
    // In units. Both ends are taken a little further out, so that rounding cannot skip a bin.
    constexpr float kMargin = 1.0F / 64;
    const Float4 signs = gauge.is_falling() ? lanes(Vec3(-1)) : lanes(Vec3(1));
    const auto at = [&](float distance) {
      return lanes(ray.origin) + lanes(ray.direction) * distance;
    };
    const Float4 start =
        stretch.enter > 0 ? at(stretch.enter) - signs * kMargin : lanes(ray.origin);
    const Float4 first =
        floats(truncated(lesser(start / kBinSize, lanes(Vec3(Bins::kPerSide - 1)))));
    const Float4 last = floats(truncated((at(stretch.exit) + signs * kMargin) / kBinSize));
    bin_ = sum(truncated(first * lanes(Bins::kStrides)));
    bin_steps_ = truncated(signs * lanes(Bins::kStrides));
    steps_left_ = sum(truncated((last - first) * signs));
    plane_steps_ = signs * kBinSize;
    const Float4 walls = first * kBinSize + greater(plane_steps_, Float4{});
    to_walls_ = ordinals(gauge.to(walls));
    planes_behind_ = walls + plane_steps_;
  }

  const Gauge& gauge() const { return gauge_; }
  unsigned bin() const { return bin_ % Bins::kCount; }
  bool is_over() const { return steps_left_ <= 0; }

  // One axis at a time even on a tie, or the ray could slip between two cubes that share an edge.
  bool advance() {
    if (is_over()) return false;
    --steps_left_;
    // Each lane against the two others. Adding one lets z win a tie, and then y.
    const Int4 to = to_walls_;
    const Int4 is_next = (to < __builtin_shufflevector(to, to, 1, 2, 0, 3) + Int4{0, 0, 1, 0}) &
                         (to < __builtin_shufflevector(to, to, 2, 0, 1, 3) + Int4{0, 1, 1, 0});
    to_walls_ = (ordinals(gauge_.to(planes_behind_)) & is_next) | (to & ~is_next);
    planes_behind_ += Float4(Int4(plane_steps_) & is_next);
    bin_ += sum(bin_steps_ & is_next);
    return true;
  }

 private:
  // Distances that are not negative have the order of their bits, where "at most n" is "below n+1".
  static Int4 ordinals(Float4 distances) { return Int4(distances); }

  Gauge gauge_;
  unsigned bin_;
  int steps_left_;
  Int4 bin_steps_;
  Int4 to_walls_;         // the three that the ray may leave this bin by
  Float4 planes_behind_;  // kept a step ahead, so that no step waits for arithmetic
  Float4 plane_steps_;
};

}  // namespace qek
