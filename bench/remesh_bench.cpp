// From a small edit to its new mesh and corner shading: the edit itself, finding the chunks that
// it changed, and meshing them. Only the upload to the GPU is left out.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "frontends/mesh/chunks.hpp"
#include "frontends/mesh/density.hpp"
#include "maps/shipped.hpp"
#include "sim/random.hpp"
#include "sim/world/ray.hpp"

namespace qek {
namespace {

constexpr int kEdits = 2000;
constexpr int kGrid = 8;

// This thread's own, so that the slowest edit is not just the one that was interrupted.
double cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

IVec3 any_point(Random& random, const Box& box) {
  IVec3 point = box.min;
  for (int axis = 0; axis < 3; ++axis)
    point[axis] += static_cast<int>(random.below(box.size()[axis]));
  return point;
}

// Cubes and slopes of 2 to 8 units all over the world, up to this size as a .cmap.
Map scattered(uint32_t bytes) {
  Map map;
  for (Random random; map.world.cmap_bytes() < bytes;) {
    const int size = kCellSize << random.below(3);
    const Cube cube{any_point(random, Cube{}.box()) / size * size, size};
    const Faces faces = all_faces(static_cast<uint8_t>(random.below(kMaterialCount)));
    const Node node = random.below(3) == 0 ? Node::deformed({0, 0, 0, 0, -64, -64, 0, 0}, faces)
                                           : Node::solid(faces);
    apply_change(map, Patch{{{cube, node}}});
  }
  return map;
}

// What a click in the editor does: builds a cube on a surface, or carves one out of it.
RegionEdit any_click(Random& random, Collider& collider, const Box& bounds) {
  for (;;) {
    const Vec3 eye = any_point(random, bounds);
    const Vec3 target = any_point(random, bounds);
    const auto hit = cast_ray(collider, {eye, direction_or(target - eye, -kUp)});
    if (!hit || hit->surface != Surface::geometry) continue;
    const bool builds = random.below(2) == 0;
    const IVec3 corner = IVec3(hit->point + hit->normal * (builds ? 1.0F : -1.0F)) / kGrid * kGrid;
    return {builds ? EditOp::build : EditOp::carve, {corner, corner + kGrid}, 1};
  }
}

void remesh(benchmark::State& state, Map (*make_map)()) {
  const Map start = make_map();
  const Box bounds = differing_box(start.world, {});
  mesh::ChunkMesher mesher;
  mesh::DensityField density;
  const auto catch_up = [&](const Node& world) {
    mesher.set_world(world);
    mesher.remesh({}, UINT32_MAX,
                  [](const Cube&, auto vertices) { benchmark::DoNotOptimize(vertices.data()); });
    density.update(world, [](const Box&, auto layer) { benchmark::DoNotOptimize(layer.data()); });
  };
  Random random;
  Collider collider(start.world);
  catch_up(start.world);

  std::vector<double> times_ms;
  while (state.KeepRunning()) {
    const RegionEdit click = any_click(random, collider, bounds);
    Map map = start;
    const double clicked_ms = cpu_ms();
    if (apply_change(map, click)) return state.SkipWithError("an edit was refused");
    catch_up(map.world);
    times_ms.push_back(cpu_ms() - clicked_ms);
    state.SetIterationTime(times_ms.back() / 1e3);
    catch_up(start.world);  // so that the map keeps its size
  }
  std::sort(times_ms.begin(), times_ms.end());
  state.counters["map_KB"] = start.world.cmap_bytes() / 1e3;
  state.counters["p99_ms"] = times_ms[times_ms.size() * 99 / 100];
  state.counters["worst_ms"] = times_ms.back();
}

void each_edit_timed(benchmark::internal::Benchmark* run) {
  run->Iterations(kEdits)->UseManualTime()->Unit(benchmark::kMillisecond);
}

Map default_arena() { return build_shipped_map("default").value(); }
Map spire() { return build_shipped_map("spire").value(); }  // ten times the default's bytes
// The two hardest sizes: their chunks are all nearly full, so edits often split one.
Map scattered_1_5_mb() { return scattered(1'500'000); }
Map scattered_12_mb() { return scattered(12'000'000); }
Map scattered_30_mb() { return scattered(30'000'000); }

BENCHMARK_CAPTURE(remesh, default, default_arena)->Apply(each_edit_timed);
BENCHMARK_CAPTURE(remesh, spire, spire)->Apply(each_edit_timed);
BENCHMARK_CAPTURE(remesh, scattered_1_5_MB, scattered_1_5_mb)->Apply(each_edit_timed);
BENCHMARK_CAPTURE(remesh, scattered_12_MB, scattered_12_mb)->Apply(each_edit_timed);
BENCHMARK_CAPTURE(remesh, scattered_30_MB, scattered_30_mb)->Apply(each_edit_timed);

}  // namespace
}  // namespace qek
