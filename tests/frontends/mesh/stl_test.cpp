#include "frontends/mesh/stl/stl.hpp"

#include <cstdio>
#include <map>
#include <set>

#include "maps/shipped.hpp"
#include "mesh_worlds.hpp"
#include "tests/support/files.hpp"
#include "tests/support/tools.hpp"

namespace qek::mesh::testing {
namespace {

using Point = std::array<double, 3>;

Bytes encode_stl(const Node& world, const StlOptions& options = {}) {
  return StlExport(world, options).whole();
}

Point point_of(glm::dvec3 v) { return {v.x, v.y, v.z}; }

// Checks the file's length and its normals on the way.
std::vector<Triangle> read_stl(const Bytes& file) {
  ByteReader reader(file);
  reader.take(80);
  const auto vector = [&] {
    return glm::dvec3{reader.read<float>(), reader.read<float>(), reader.read<float>()};
  };
  std::vector<Triangle> triangles(reader.read<uint32_t>());
  for (Triangle& triangle : triangles) {
    const glm::dvec3 normal = vector();
    triangle = {vector(), vector(), vector()};
    reader.read<uint16_t>();
    EXPECT_NEAR(glm::dot(normal, glm::normalize(area_vector(triangle))), 1, 1e-5);
  }
  EXPECT_FALSE(reader.overrun());
  EXPECT_EQ(reader.remaining(), 0U);
  return triangles;
}

// With equal points welded, every edge is run along once in each direction.
bool is_manifold(std::span<const Triangle> triangles) {
  std::vector<std::pair<Point, Point>> edges;
  for (const Triangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i)
      edges.emplace_back(point_of(triangle[i]), point_of(triangle[(i + 1) % 3]));
  }
  std::sort(edges.begin(), edges.end());
  return std::adjacent_find(edges.begin(), edges.end()) == edges.end() &&
         std::all_of(edges.begin(), edges.end(), [&](const auto& edge) {
           return std::binary_search(edges.begin(), edges.end(),
                                     std::pair(edge.second, edge.first));
         });
}

bool has_volume_of(std::span<const Triangle> triangles, const Node& world) {
  return std::abs(enclosed_volume(triangles) - solid_volume(world)) <= solid_volume(world) / 1000;
}

// For triangles whose corners are whole numbers.
bool has_t_junction(std::span<const Triangle> triangles) {
  std::set<Point> corners;
  for (const Triangle& triangle : triangles) {
    for (const glm::dvec3 corner : triangle) corners.insert(point_of(corner));
  }
  for (const Triangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 edge = triangle[(i + 1) % 3] - triangle[i];
      const double steps = std::max({std::abs(edge.x), std::abs(edge.y), std::abs(edge.z)});
      for (int step = 1; step < steps; ++step) {
        if (corners.contains(point_of(triangle[i] + edge / steps * static_cast<double>(step)))) {
          return true;
        }
      }
    }
  }
  return false;
}

std::pair<Point, Point> extent_of(std::span<const Triangle> triangles) {
  glm::dvec3 min = triangles[0][0];
  glm::dvec3 max = min;
  for (const Triangle& triangle : triangles) {
    for (const glm::dvec3 corner : triangle) {
      min = glm::min(min, corner);
      max = glm::max(max, corner);
    }
  }
  return {point_of(min), point_of(max)};
}

TEST(Stl, IsManifoldAndEnclosesTheWorldsVolume) {
  test::check_property(60, [] {
    Random random = any_random();
    const Node world = random_world(random, any_small_region(), test::any_int(1, 40), 16, true);
    const std::vector<Triangle> triangles = read_stl(encode_stl(world));
    RC_ASSERT(is_manifold(triangles));
    RC_ASSERT(has_volume_of(triangles, world));
  });
}

TEST(Stl, SolidCubesHaveNoInnerFacesAndNoTJunctions) {
  test::check_property(25, [] {
    Random random = any_random();
    const Cube region = any_small_region();
    const Node world = random_world(random, region, test::any_int(1, 40), 16, false);
    const std::vector<Triangle> triangles = read_stl(encode_stl(world));
    RC_ASSERT(std::abs(total_area(triangles) - exposed_area(world, region)) <=
              total_area(triangles) / 1000);
    RC_ASSERT(!has_t_junction(triangles));
  });
}

TEST(Stl, CubesThatTouchAlongAnEdgeShareNone) {
  const Node world = with_box(with_box({}, {IVec3(32), IVec3(64)}), {{64, 32, 64}, {96, 64, 96}});
  EXPECT_TRUE(is_manifold(read_stl(encode_stl(world))));
}

TEST(Stl, ASlopeOnACubeHasNoFaceBetweenThem) {
  const Node wedge = node_with_heights({}, {0, 128, 128, 0}, all_faces(0));
  const Node world = edited(with_box({}, {IVec3(0), IVec3(8)}), Patch{{{{{0, 8, 0}, 8}, wedge}}});
  EXPECT_NEAR(total_area(read_stl(encode_stl(world))), 64 * (5 + 2 + std::sqrt(2)), 1e-3);
}

TEST(Stl, AWorldOfSeveralPiecesIsManifoldAcrossThem) {
  Random random{7};
  const Node world = random_world(random, {IVec3(kWorldSize - 64), 64}, 9000, 4, true);
  ASSERT_GT(world.cmap_bytes(), 64 << 10);
  const std::vector<Triangle> triangles = read_stl(encode_stl(world));
  EXPECT_TRUE(is_manifold(triangles));
  EXPECT_TRUE(has_volume_of(triangles, world));
}

// One course stands for the five, which would double the time.
TEST(Stl, ShippedMapsAreManifold) {
  for (const char* name : {"default", "duel", "spire", "ricochet"}) {
    const Node world = build_shipped_map(name)->world;
    const std::vector<Triangle> triangles = read_stl(encode_stl(world));
    EXPECT_TRUE(is_manifold(triangles)) << name;
    EXPECT_TRUE(has_volume_of(triangles, world)) << name;
  }
}

TEST(Stl, UpIsPositiveZ) {
  const auto triangles = read_stl(encode_stl(with_box({}, {{2, 20, 8}, {4, 60, 16}})));
  EXPECT_EQ(extent_of(triangles), std::pair(Point{2, -16, 20}, Point{4, -8, 60}));
}

TEST(Stl, AnEmptyWorldIsAHeaderAlone) {
  EXPECT_TRUE(read_stl(encode_stl({}, {.base = true})).empty());
}

TEST(Stl, AFullWorldIsItsBoundary) {
  EXPECT_EQ(read_stl(encode_stl(Node::solid(all_faces(0)))).size(), 12U);
}

TEST(Stl, APartIsCutScaledAndStoodOnASlab) {
  const Node world = with_box(with_box({}, {{0, 16, 0}, {8, 48, 8}}), {{24, 16, 24}, {64, 48, 64}});
  const auto triangles = read_stl(encode_stl(world, {{{0, 0, 0}, {32, 32, 32}}, 0.5F, true}));
  EXPECT_TRUE(is_manifold(triangles));
  EXPECT_EQ(extent_of(triangles), std::pair(Point{0, -16, 0}, Point{16, 0, 16}));
  EXPECT_NEAR(enclosed_volume(triangles), (2 * 8 * 8 * 16 + 32 * 32 * 16) / 8.0, 1e-6);
}

TEST(Stl, ABoxThroughSlopesLeavesAManifoldPart) {
  test::check_property(15, [] {
    Random random = any_random();
    const Node world = random_world(random, {IVec3(0), 32}, 20, 16, true);
    const Box box{IVec3(test::any_int(0, 14)), IVec3(test::any_int(16, 32))};
    RC_ASSERT(is_manifold(read_stl(encode_stl(world, {box}))));
  });
}

TEST(Stl, AdmeshFindsNothingToRepairInTheDefaultArena) {
  if (std::system("command -v admesh >/dev/null") != 0) {
    QEK_SKIP_WITHOUT_TOOL("admesh is not installed");
  }
  const test::ScratchFolder folder;
  test::put_file(folder / "map.stl", encode_stl(build_shipped_map("default")->world));
  ASSERT_EQ(
      std::system(concat("cd '", folder.path().string(), "' && admesh map.stl >report").c_str()),
      0);
  std::string report(text_of(test::file_bytes(folder / "report")));
  std::erase(report, ' ');
  for (const char* line : {"Totaldisconnectedfacets:00\n", "Degeneratefacets:0\n", "Edgesfixed:0\n",
                           "Facetsremoved:0\n", "Facetsadded:0\n", "Facetsreversed:0\n",
                           "Backwardsedges:0\n", "Normalsfixed:0\n"}) {
    EXPECT_NE(report.find(line), std::string::npos) << line << " is not in\n" << report;
  }
}

}  // namespace
}  // namespace qek::mesh::testing
