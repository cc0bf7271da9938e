#include "schemas/import/cube2/shapes/sight.hpp"

#include "schemas/import/cube2/shapes/deformed.hpp"
#include "sim/random.hpp"

namespace qek::importer {
namespace {

constexpr int kLooks = 40'000;
constexpr float kCubeEyeHeight = 12;

// Steps from leaf to leaf, and takes a deformed one for its whole cube.
std::optional<Sighting> look_along(const Ogz& ogz, Vec3 eye, Vec3 direction) {
  constexpr int kMostLeaves = 256;
  std::optional<OgzPlace> leaf = ogz.leaf_at(eye);
  for (int step = 0; leaf && step < kMostLeaves; ++step) {
    const Box box = leaf->cube.box();
    const auto is_rising = glm::greaterThan(direction, Vec3(0));
    const Vec3 distances = (glm::mix(Vec3(box.min), Vec3(box.max), is_rising) - eye) / direction;
    const int axis = distances.x < std::min(distances.y, distances.z) ? 0
                     : distances.y < distances.z                      ? 1
                                                                      : 2;
    const Face exit = face_on(axis, is_rising[axis]);
    const Box beyond = layer_beyond(box, exit);
    leaf = ogz.leaf_at(
        glm::clamp(eye + direction * distances[axis], Vec3(beyond.min), Vec3(beyond.max - 1)));
    if (!leaf || ogz[*leaf].type == NodeType::empty) continue;
    if (ogz[*leaf].is_noclip) break;
    const Face face = opposite(exit);
    return Sighting{*leaf, face, ogz.images[textures_shown(ogz[*leaf])[static_cast<int>(face)]]};
  }
  return std::nullopt;
}

// Never level with an axis, so that it can be divided by.
Vec3 any_direction(Random& random) {
  constexpr float kLeast = 1e-3F;
  Vec3 direction;
  for (int axis = 0; axis < 3; ++axis) {
    direction[axis] = random.between(kLeast, 1);
    if (random.below(2) == 0) direction[axis] = -direction[axis];
  }
  return direction;
}

}  // namespace

std::vector<Sighting> look_around(const Ogz& ogz, std::span<const Vec3> ground) {
  constexpr size_t kMostLooksPerSpot = 64;
  std::vector<Sighting> sightings;
  Random random;
  for (size_t look = std::min<size_t>(kLooks, ground.size() * kMostLooksPerSpot); look > 0;
       --look) {
    const Vec3 feet = ground[random.below(static_cast<uint32_t>(ground.size()))];
    const Vec3 eye = feet + kUp * kCubeEyeHeight;
    const std::optional<OgzPlace> start = ogz.leaf_at(eye);
    // From inside a deformed cube's bounds, it would see faces that the cube hides.
    if (!start || ogz[*start].type != NodeType::empty) continue;
    if (const auto seen = look_along(ogz, eye, any_direction(random))) sightings.push_back(*seen);
  }
  return sightings;
}

}  // namespace qek::importer
