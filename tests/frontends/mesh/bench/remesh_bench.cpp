// Prints the time from a small edit to its new mesh, on maps of four sizes.

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "../mesh_worlds.hpp"
#include "frontends/mesh/chunks.hpp"
#include "frontends/mesh/density.hpp"

namespace qek::mesh::testing {
namespace {

double cpu_ms(auto&& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void print_remesh_times() {
  constexpr int kEdits = 500;
  for (const int cubes : {1000, 30000, 400000, 1000000}) {
    Random random;
    Node world = random_world(random, {}, cubes, 8, true);
    ChunkMesher mesher;
    DensityField density;
    const auto catch_up = [&] {
      mesher.set_world(world);
      mesher.remesh({}, UINT32_MAX, [](const Cube&, std::span<const Vertex>) {});
      density.update(world, [](const Box&, std::span<const uint8_t>) {});
    };
    const double load_ms = cpu_ms(catch_up);
    std::vector<double> edit_ms;
    for (int edit = 0; edit < kEdits; ++edit) {
      const IVec3 corner = IVec3{pick(random, 128), pick(random, 128), pick(random, 128)} * 8;
      world = with_box(world, {corner, corner + 8});
      edit_ms.push_back(cpu_ms(catch_up));
    }
    std::sort(edit_ms.begin(), edit_ms.end());
    std::printf("%u KiB: load %.0f ms; edit median %.2f ms, 99th percentile %.2f ms\n",
                world.cmap_bytes() >> 10, load_ms, edit_ms[kEdits / 2], edit_ms[kEdits * 99 / 100]);
  }
}

}  // namespace
}  // namespace qek::mesh::testing

int main() { qek::mesh::testing::print_remesh_times(); }
