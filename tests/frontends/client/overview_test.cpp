#include "frontends/client/scene/overview.hpp"

#include <gtest/gtest.h>

#include "maps/shipped.hpp"
#include "sim/world/query.hpp"

namespace qek::client {
namespace {

TEST(Overview, CirclesEveryShippedMapFromOutsideItsWalls) {
  for (const ShippedMap& shipped : shipped_maps()) {
    const Node world = build_shipped_map(shipped.name)->world;
    const Box bounds = differing_box(world, Node());
    const Vec3 middle = Vec3(bounds.min + bounds.max) / 2.0F;
    Overview overview;
    for (int second = 0; second < 100; ++second) {
      const Camera camera = overview.advance(world, 1);
      const IVec3 eye = camera.eye;
      EXPECT_FALSE(bounds.contains({eye, eye + 1})) << shipped.name << " at " << second;
      EXPECT_GT(glm::dot(view_dir(camera.aim), glm::normalize(middle - camera.eye)), 0.8F);
    }
  }
}

TEST(Overview, AnEmptyWorldIsSeenFromAboveItsFloor) {
  const Camera camera = Overview().advance(Node(), 0);
  EXPECT_GT(camera.eye.y, kFloorHeight);
  EXPECT_LT(camera.aim.pitch, 0);
}

}  // namespace
}  // namespace qek::client
