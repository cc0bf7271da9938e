#include "frontends/mesh/chunks.hpp"

#include <map>

#include "mesh_worlds.hpp"

namespace qek::mesh::testing {
namespace {

constexpr uint32_t kNoBudget = UINT32_MAX;
// Short, because the gap over an almost level slope tapers to nothing.
constexpr double kProbeUnits = 1e-4;

// What a renderer would hold.
struct Drawn {
  ChunkMesher mesher;
  std::map<std::array<int, 4>, std::vector<Vertex>> chunks;
  std::vector<Cube> remeshed;  // by the last call

  void show(const Node& world, uint32_t budget = kNoBudget, Vec3 eye = Vec3(0)) {
    remeshed.clear();
    mesher.set_world(world);
    mesher.remesh(eye, budget, [&](const Cube& cube, std::span<const Vertex> vertices) {
      const std::array key{cube.min.x, cube.min.y, cube.min.z, cube.size};
      remeshed.push_back(cube);
      chunks[key].assign(vertices.begin(), vertices.end());
      if (vertices.empty()) chunks.erase(key);
    });
  }

  std::vector<Triangle> triangles() const {
    std::vector<Triangle> all;
    for (const auto& [key, vertices] : chunks) {
      for (size_t i = 0; i < vertices.size(); i += 3) {
        all.push_back({vertices[i].position, vertices[i + 1].position, vertices[i + 2].position});
      }
    }
    return all;
  }
};

std::vector<Triangle> triangles_of(const Node& world) {
  Drawn drawn;
  drawn.show(world);
  return drawn.triangles();
}

TEST(Chunks, ABoxOfManyCubesIsSixRectangles) {
  EXPECT_EQ(triangles_of(with_box({}, {{2, 18, 6}, {30, 26, 22}})).size(), 12U);
}

TEST(Chunks, EachFaceShowsItsOwnMaterialModuloThePalette) {
  Drawn drawn;
  drawn.show(edited({}, Patch{{{{IVec3(32), 32}, Node::solid({0, 1, 2, 3, 12, 255})}}}));
  const std::array expected{0, 1, 2, 3, 4, 7};
  ASSERT_EQ(drawn.chunks.size(), 1U);
  for (const Vertex& vertex : drawn.chunks.begin()->second) {
    const int axis = vertex.normal[0] != 0 ? 0 : vertex.normal[1] != 0 ? 1 : 2;
    EXPECT_EQ(vertex.material, expected[static_cast<int>(face_on(axis, vertex.normal[axis] > 0))]);
  }
}

TEST(Chunks, FacesEncloseTheWorldAndNoneIsBuried) {
  test::check_property(60, [] {
    Random random = any_random();
    const Node world = random_world(random, {IVec3(0), 32}, test::any_int(1, 40), 16, true);
    const std::vector<Triangle> triangles = triangles_of(world);
    RC_ASSERT(std::abs(enclosed_volume(triangles) - solid_volume(world)) < 0.1);
    for (const Triangle& triangle : triangles) {
      if (glm::length(area_vector(triangle)) < 0.5) continue;  // too thin to probe
      const glm::dvec3 within = triangle[0] * 0.31 + triangle[1] * 0.33 + triangle[2] * 0.36;
      RC_ASSERT(
          !test::is_solid_at(world, within + glm::normalize(area_vector(triangle)) * kProbeUnits));
    }
  });
}

TEST(Chunks, BordersBetweenChunksOfAnySizeAreMeshedOnce) {
  test::check_property(3, [] {
    Random random = any_random();
    const Cube region{IVec3(0), 64};
    Node world = with_box({}, {IVec3(32, 0, 0), IVec3(64, 32, 32)});
    for (int i = 0; i < 3000; ++i) {
      world = with_random_cube(world, random, {IVec3(0), 32}, 2, false);
    }
    for (int i = 0; i < 300; ++i) world = with_random_cube(world, random, region, 4, false);
    Drawn drawn;
    drawn.show(world);
    RC_ASSERT(drawn.chunks.size() > 8U);
    RC_ASSERT(total_area(drawn.triangles()) == exposed_area(world, region));
  });
}

TEST(Chunks, RemeshingWhatChangedGivesTheSameAsStartingAgain) {
  test::check_property(2, [] {
    Random random = any_random();
    const Cube region{IVec3(0), 64};
    Node world;
    Drawn drawn;
    for (int round = 0; round < 12; ++round) {
      const bool coarse = round % 3 == 2;
      for (int i = 0; i < (coarse ? 3 : 500); ++i) {
        world = with_random_cube(world, random, region, coarse ? 32 : 2, true);
        // With no budget to speak of, changes pile up as they do during a load.
        if (i % 100 == 0) drawn.show(world, 1);
      }
      drawn.show(world);
      const bool same = drawn.triangles() == triangles_of(world);
      RC_ASSERT(same);
    }
  });
}

class LargeMap : public ::testing::Test {
 protected:
  Random random_;
  const Node world_ = random_world(random_, {IVec3(0), 256}, 8000, 4, false);
};

TEST_F(LargeMap, ASmallEditRemeshesOnlyTheChunksThatItTouches) {
  Drawn drawn;
  drawn.show(world_);
  ASSERT_GT(drawn.chunks.size(), 30U);
  drawn.show(world_);
  EXPECT_EQ(drawn.remeshed.size(), 0U);
  drawn.show(with_box(world_, {IVec3(72), IVec3(80)}));
  EXPECT_EQ(drawn.remeshed.size(), 1U);
  drawn.show(with_box(with_box(world_, {IVec3(72), IVec3(80)}), {{120, 72, 72}, {128, 80, 80}}));
  EXPECT_EQ(drawn.remeshed.size(), 2U);
}

TEST_F(LargeMap, AChunkThatSplitsDisturbsOnlyThreeNeighbours) {
  Drawn drawn;
  drawn.show(world_);
  Node world = with_box(world_, {IVec3(72), IVec3(80)});
  drawn.show(world);
  const Cube chunk = drawn.remeshed.at(0);
  // Away from its borders, so that the split alone reaches the neighbours.
  const Cube middle{chunk.min + chunk.size / 4, chunk.size / 2};
  for (int edits = 0; edits < 1000 && drawn.remeshed.size() <= 1; ++edits) {
    world = with_random_cube(world, random_, middle, 2, false);
    drawn.show(world);
  }
  EXPECT_EQ(std::count_if(drawn.remeshed.begin(), drawn.remeshed.end(),
                          [&](const Cube& cube) { return !chunk.box().contains(cube.box()); }),
            3);
  EXPECT_TRUE(drawn.triangles() == triangles_of(world));
}

TEST_F(LargeMap, ALoadIsSpreadOverFramesNearestFirst) {
  Drawn drawn;
  const Vec3 eye(200, 10, 200);
  drawn.show(world_, 4 * kMaxChunkBytes, eye);
  EXPECT_FALSE(drawn.mesher.is_complete());
  EXPECT_TRUE(drawn.remeshed.front().box().contains({eye, eye + 1.0F}));
  while (!drawn.mesher.is_complete()) drawn.show(world_, 4 * kMaxChunkBytes, eye);
  EXPECT_TRUE(drawn.triangles() == triangles_of(world_));
}

}  // namespace
}  // namespace qek::mesh::testing
