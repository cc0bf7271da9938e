#include "frontends/render/shapes/sky.hpp"

#include <cmath>

#include "frontends/render/light.hpp"

namespace qek::render {
namespace {

constexpr size_t kMaxSkyVertices = 8192;
constexpr float kSkyRadius = 100;
constexpr uint64_t kSkySeed = 7;

// The point of the dome at a fraction of a turn around, and so many degrees up.
Vec3 sky_point(float turns, float degrees) {
  return view_dir(aim_from_radians(2 * kPi * turns, glm::radians(degrees))) * kSkyRadius;
}

Colour sky_at(Colour sky, float degrees) {
  constexpr float kHazeDegrees = 50;
  if (degrees < 0) return glm::mix(haze_of(sky), sky * 0.8F, std::min(-degrees / 150, 0.4F));
  const float haze = std::max(1 - degrees / kHazeDegrees, 0.0F);
  return glm::mix(sky, haze_of(sky), haze * haze);
}

void paint_dome(Shapes& shapes, Colour sky) {
  constexpr int kSlices = 24;
  constexpr std::array<float, 13> kBands{-90, -60, -20, 0, 4, 9, 15, 22, 30, 39, 50, 70, 90};
  for (size_t band = 1; band < kBands.size(); ++band) {
    const Paint low = covering(sky_at(sky, kBands[band - 1]));
    const Paint high = covering(sky_at(sky, kBands[band]));
    for (int slice = 0; slice < kSlices; ++slice) {
      const auto at = [&](int across, size_t up) {
        return sky_point(static_cast<float>(slice + across) / kSlices, kBands[band - 1 + up]);
      };
      shapes.triangle({at(0, 0), at(1, 0), at(1, 1)}, {low, low, high});
      shapes.triangle({at(0, 0), at(1, 1), at(0, 1)}, {low, high, high});
    }
  }
}

void paint_sun(Shapes& shapes, Colour sky) {
  const glm::mat3 axes = axes_of(aim_along(kToSun)) * kSkyRadius;
  const auto disc = [&](float radius, Paint paint, int sharpness) {
    shapes.spot(-axes[2], axes[0] * radius, axes[1] * radius, paint, sharpness);
  };
  disc(0.45F, covering({1, 0.95F, 0.82F}, 0.3F * daylight(sky)), 1);
  disc(0.12F, covering({1, 0.97F, 0.88F}, 0.5F * daylight(sky)), 1);
  disc(0.05F, covering({1, 0.99F, 0.94F}), 8);
}

// Slabs on a level sheet, which melt into the sky as they near the horizon.
void paint_clouds(Shapes& shapes, Colour sky, Random& random) {
  constexpr int kClouds = 34;
  constexpr float kAltitude = 20;
  constexpr float kGoldenTurn = 0.618F;
  for (int cloud = 0; cloud < kClouds; ++cloud) {
    const float far = 1 - static_cast<float>(cloud) / kClouds;
    const float distance = 30 + 120 * far * std::sqrt(far);
    const Vec3 centre =
        sky_point(static_cast<float>(cloud) * kGoldenTurn, 0) * (distance / kSkyRadius) +
        kUp * kAltitude;
    if (glm::dot(glm::normalize(centre), kToSun) > 0.93F) continue;
    const float elevation = to_radians(aim_along({0, kAltitude, distance}).pitch);
    const Colour behind = sky_at(sky, glm::degrees(elevation));
    const Colour lit = glm::mix(behind, kWhite * daylight(sky), 1 - 0.45F * far);
    for (int slab = 2; slab >= 0; --slab) {
      const Vec3 shift{random.between(-5, 5), slab, random.between(-4, 4)};
      const Vec3 size{random.between(6, 14), 1, random.between(4, 9)};
      shapes.box({}, centre + shift, size, covering(lit), 1, 0.88F);
    }
  }
}

// Peaks with a lit and a shaded side, rising out of the haze.
void paint_hills(Shapes& shapes, Colour sky, Random& random, float tallest_degrees,
                 float contrast) {
  constexpr int kPeaks = 26;
  const Paint foot = covering(haze_of(sky));
  const Colour rock = glm::mix(sky, Colour(0.42F, 0.46F, 0.58F) * daylight(sky), 0.6F);
  for (int peak = 0; peak < kPeaks; ++peak) {
    const float turns = (static_cast<float>(peak) + random.between(0, 0.8F)) / kPeaks;
    const float degrees = tallest_degrees * random.between(0.35F, 1);
    const float spread = degrees * random.between(1.8F, 2.8F) / 360;
    const Vec3 summit = sky_point(turns, degrees);
    const Vec3 ridge = sky_point(turns + spread * random.between(-0.3F, 0.3F), 0);
    for (const float side : {-spread, spread}) {
      const Vec3 base = sky_point(turns + side, 0);
      const float shaded = glm::dot(base - ridge, kToSun) > 0 ? 0.65F : 1;
      const Colour top =
          glm::mix(haze_of(sky), rock, contrast * shaded * degrees / tallest_degrees);
      shapes.triangle({base, ridge, summit}, {foot, foot, covering(top)});
    }
  }
}

}  // namespace

Shapes paint_sky(Colour sky) {
  Shapes shapes(kMaxSkyVertices);
  Random random{kSkySeed};
  paint_dome(shapes, sky);
  paint_sun(shapes, sky);
  paint_clouds(shapes, sky, random);
  paint_hills(shapes, sky, random, 9, 0.6F);
  paint_hills(shapes, sky, random, 5, 0.75F);
  return shapes;
}

}  // namespace qek::render
