#include "sim/world/ray.hpp"

#include "sim/aim.hpp"
#include "sim/random.hpp"
#include "tests/support/worlds.hpp"

namespace qek::test {
namespace {

TEST(Rays, StopAtTheFirstSolidPointOfAMarch) {
  check_property(40, [] {
    constexpr double kRounding = 0.01;
    const Node world = any_cluttered_world(any_bool());
    Random random{static_cast<uint64_t>(any_int(0, 1000))};
    const auto point = [&] {
      return Vec3(random.between(-20, 270), random.between(-20, 150), random.between(-20, 270));
    };
    for (int cast = 0; cast < 20; ++cast) {
      const Vec3 origin = point();
      const Ray ray{origin, glm::normalize(point() - origin), random.between(1, 300)};
      const auto hit = cast_at_geometry(world, ray);
      const float clear = hit ? hit->distance - 0.01F : ray.length;
      for (float distance = 0; distance < clear; distance += 0.5F) {
        RC_ASSERT(!is_solid_at(world, ray.at(distance), kRounding));
      }
      if (!hit) continue;
      RC_ASSERT(hit->distance <= ray.length);
      RC_ASSERT(is_solid_at(world, ray.at(hit->distance + 0.001F), -kRounding));
      RC_ASSERT(glm::dot(hit->normal, ray.direction) < 0);
    }
  });
}

TEST(Rays, FindTheNearestOfManySmallBoxes) {
  Random random;
  const auto point = [&](float low, float high) {
    return Vec3{random.between(low, high), random.between(low, high), random.between(low, high)};
  };
  // At the world's far corner, where a walk that goes too far leaves the grid.
  std::vector<Box> boxes;
  Node world;
  for (int box = 0; box < 1500; ++box) {
    const IVec3 min = IVec3(point(400, 510)) * kCellSize;
    boxes.push_back({min, min + IVec3(point(1, 3)) * kCellSize});
    world = with_box(world, min, boxes.back().max);
  }
  for (int cast = 0; cast < 400; ++cast) {
    const Vec3 origin = point(760, 1060);
    const Ray ray{origin, glm::normalize(point(800, 1024) - origin), random.between(1, 600)};
    float nearest = ray.length;
    for (const Box& box : boxes) {
      nearest = std::min(nearest, distance_to_box(ray, box.min, box.max).value_or(nearest));
    }
    const auto hit = cast_at_geometry(world, ray);
    ASSERT_EQ(hit ? hit->distance : ray.length, nearest) << cast;
  }
}

TEST(Rays, OfNoLengthHitWhatTheyStartInside) {
  EXPECT_EQ(distance_to_box({{1, 1, 1}, kUp, 0}, Vec3(0), Vec3(2)), 0);
  EXPECT_FALSE(distance_to_box({{1, -1, 1}, kUp, 0}, Vec3(0), Vec3(2)));
}

TEST(Rays, EnterTheNodeThatTheyStartInAtDistanceZero) {
  const Node world = with_box({}, {0, 0, 0}, {64, 64, 64});
  EXPECT_EQ(cast_at_geometry(world, {{10, 20, 30}, {1, 0, 0}, 1}).value().distance, 0);
}

TEST(Rays, LeaveASurfaceThatTheyStartOn) {
  const Node world = with_box({}, {0, 0, 0}, {64, 64, 64});
  EXPECT_FALSE(cast_at_geometry(world, {{10, 64, 30}, kUp}));
  EXPECT_EQ(cast_at_geometry(world, {{10, 64, 30}, -kUp}).value().face, Face::pos_y);
}

TEST(Rays, CannotSlipAlongASeamOrThroughACrack) {
  const Node pair = with_box(with_box({}, {64, 0, 48}, {80, 64, 64}), {48, 0, 64}, {64, 64, 80});
  EXPECT_TRUE(cast_at_geometry(pair, {{32, 20, 32}, glm::normalize(Vec3(1, 0, 1))}));
  const Node wall = with_box({}, {128, 0, 0}, {130, 128, 128});
  EXPECT_EQ(cast_at_geometry(wall, {{0, 64, 64}, {1, 0, 0}}).value().point, Vec3(128, 64, 64));
}

TEST(Rays, ReportASlopesNormal) {
  const Node ramp = with_heights({}, {{0, 0, 0}, 64}, {0, 128, 128, 0});
  const RayHit hit = cast_at_geometry(ramp, {{40, 100, 10}, -kUp}).value();
  EXPECT_FLOAT_EQ(hit.distance, 60);
  EXPECT_FLOAT_EQ(hit.normal.x, -std::sqrt(0.5F));
  EXPECT_FLOAT_EQ(hit.normal.y, std::sqrt(0.5F));
}

TEST(Rays, MeetTheFloorPlaneAndTheWorldsEdge) {
  const RayHit floor = cast_ray({}, {{500, 100, 500}, -kUp}).value();
  EXPECT_EQ(floor.surface, Surface::floor_plane);
  EXPECT_EQ(floor.point, Vec3(500, 16, 500));
  const RayHit edge = cast_ray({}, {{500, 100, 500}, {0, 0, -1}}).value();
  EXPECT_EQ(edge.surface, Surface::world_edge);
  EXPECT_EQ(edge.distance, 500);
  EXPECT_FALSE(cast_ray({}, {{500, 100, 500}, -kUp, 83}));
}

TEST(Rays, PreferGeometryLevelWithTheFloorPlaneAndIgnoreWhatIsUnderIt) {
  const Ray ray{{10, 100, 10}, view_dir({40000, -9000})};
  EXPECT_EQ(cast_ray(with_box({}, {0, 0, 0}, {256, 16, 256}), ray).value().surface,
            Surface::geometry);
  EXPECT_EQ(cast_ray(with_box({}, {0, 0, 0}, {256, 8, 256}), ray).value().surface,
            Surface::floor_plane);
}

}  // namespace
}  // namespace qek::test
