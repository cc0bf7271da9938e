// Ray casts a second: ours, and Embree's on the same triangles and rays if it is installed.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "maps/shipped.hpp"
#include "sim/random.hpp"
#include "sim/world/query.hpp"
#include "sim/world/ray.hpp"

#ifdef QEK_HAS_EMBREE
#include "embree_scene.hpp"
#endif

namespace qek::bench {
namespace {

constexpr size_t kRays = 1 << 18;  // too many for the branch predictor to learn

struct Range {
  Node world;
  Box origins;
};

Range default_arena() {
  return {build_shipped_map("default")->world, {{16, 16, 16}, {240, 112, 240}}};
}

// Each 2 to 8 units on a side, anywhere in the world.
Range small_boxes() {
  Random random;
  const auto cells = [&](uint32_t count) {
    return IVec3{random.below(count), random.below(count), random.below(count)} * kCellSize;
  };
  Node world;
  for (int box = 0; box < 100'000; ++box) {
    const IVec3 min = cells(kWorldSize / kCellSize - 4);
    world = edited(world, RegionEdit{EditOp::build, {min, min + kCellSize + cells(4)}});
  }
  return {world, Cube{}.box()};
}

// From open space, evenly in all directions.
std::vector<Ray> rays_in(const Range& range, float length) {
  Random random;
  const auto between = [&](Vec3 min, Vec3 max) {
    return Vec3{random.between(min.x, max.x), random.between(min.y, max.y),
                random.between(min.z, max.z)};
  };
  std::vector<Ray> rays;
  while (rays.size() < kRays) {
    const Vec3 origin = between(range.origins.min, range.origins.max);
    const Vec3 towards = between(Vec3(-1), Vec3(1));
    if (length_squared(towards) <= 1 && leaf_at(range.world, origin).node->is_empty()) {
      rays.push_back({origin, glm::normalize(towards), length});
    }
  }
  return rays;
}

// `cast` gives the distance to the hit, if there is one.
void time_rays(benchmark::State& timer, const std::vector<Ray>& rays, const auto& cast) {
  const auto count_hits = [&] {
    return std::count_if(rays.begin(), rays.end(),
                         [&](const Ray& ray) { return cast(ray).has_value(); });
  };
  // Untimed, as Embree's build is: this is when our bins are listed.
  const auto hits = count_hits();
  while (timer.KeepRunningBatch(kRays)) benchmark::DoNotOptimize(count_hits());
  timer.SetItemsProcessed(timer.iterations());
  timer.counters["hit%"] = 100.0 * static_cast<double>(hits) / kRays;
}

std::optional<float> our_distance(Collider& collider, const Ray& ray) {
  const auto hit = cast_at_geometry(collider, ray);
  return hit ? std::optional(hit->distance) : std::nullopt;
}

template <Range (*make)()>
const Range& range_of() {
  static const Range range = make();
  return range;
}

template <Range (*make)()>
void qek(benchmark::State& timer) {
  const Range& range = range_of<make>();
  Collider collider(range.world);
  time_rays(timer, rays_in(range, static_cast<float>(timer.range())),
            [&](const Ray& ray) { return our_distance(collider, ray); });
}

void lengths(benchmark::internal::Benchmark* family) {
  family->ArgName("length")->Arg(24)->Arg(static_cast<int64_t>(Ray{}.length));
}

BENCHMARK(qek<default_arena>)->Apply(lengths);
BENCHMARK(qek<small_boxes>)->Apply(lengths);

#ifdef QEK_HAS_EMBREE

template <Range (*make)()>
void embree(benchmark::State& timer) {
  constexpr float kRounding = 0.01F;  // in units
  const Range& range = range_of<make>();
  Collider collider(range.world);
  static const EmbreeScene scene(range.world);
  const std::vector<Ray> rays = rays_in(range, static_cast<float>(timer.range()));
  time_rays(timer, rays, [&](const Ray& ray) { return scene.distance(ray); });

  const auto disagrees = [&](const Ray& ray) {
    return std::abs(scene.distance(ray).value_or(-1) - our_distance(collider, ray).value_or(-1)) >
           kRounding;
  };
  timer.counters["disagree"] =
      static_cast<double>(std::count_if(rays.begin(), rays.end(), disagrees));
  timer.counters["triangles"] = static_cast<double>(scene.triangles());
}

BENCHMARK(embree<default_arena>)->Apply(lengths);
BENCHMARK(embree<small_boxes>)->Apply(lengths);

#endif

}  // namespace
}  // namespace qek::bench
