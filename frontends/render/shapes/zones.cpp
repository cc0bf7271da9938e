#include "frontends/render/shapes/zones.hpp"

#include <algorithm>
#include <cmath>

#include "sim/zones/pad.hpp"

namespace qek::render {
namespace {

// In player units.
constexpr float kPatternDistance = 900;  // from further off, a zone is only its walls
constexpr float kZoneSkin = 0.4F;        // keeps a zone off the surfaces that it lies on
constexpr float kChequerSize = 12;
constexpr float kHatchSpacing = 32;
constexpr float kSeaHatchReach = 512;
constexpr float kPadGlowHeight = 20;

constexpr int kMostRepeats = 24;  // of a pattern, along one side
constexpr float kZoneLineWidth = 4;

// A reset under the whole of a course, such as a sea. A tint would hide the colours of its ground.
bool is_sea(const Zone& zone) {
  const IVec3 size = zone.box.size();
  return zone.kind == ZoneKind::reset && std::min(size.x, size.z) >= kWorldSize;
}

struct ZoneDrawing {
  Shapes& shapes;
  const Rules& rules;
  float phase;  // from 0 to 1, once a second
  Vec3 min, max;
  Colour colour;
  float strength;

  Paint paint(float opacity) const { return covering(colour, opacity * strength); }

  // Round the box, at a height.
  Vec3 corner(int index, float y) const {
    return {(index + 1) % 4 < 2 ? min.x : max.x, y, index % 4 < 2 ? min.z : max.z};
  }

  void panel(Vec3 from, Vec3 to, float height, Paint below, Paint above) const {
    shapes.triangle({from, to, to + kUp * height}, {below, below, above});
    shapes.triangle({from, to + kUp * height, from + kUp * height}, {below, above, above});
  }

  void walls(float top, float below, float above) const {
    for (int side = 0; side < 4; ++side) {
      panel(corner(side, min.y), corner(side + 1, min.y), top - min.y, paint(below), paint(above));
    }
  }

  void lid(float y, float opacity) const {
    const std::array paints{paint(opacity), paint(opacity), paint(opacity)};
    shapes.triangle({corner(0, y), corner(1, y), corner(2, y)}, paints);
    shapes.triangle({corner(0, y), corner(2, y), corner(3, y)}, paints);
  }

  void ring(float y, float opacity = 1) const {
    for (int side = 0; side < 4; ++side)
      shapes.line(corner(side, y), corner(side + 1, y), kZoneLineWidth, paint(opacity));
  }

  int repeats(float length, float spacing) const {
    return std::clamp(static_cast<int>(length / (spacing * rules.scale)), 1, kMostRepeats);
  }

  void chequers() const {
    const float height = std::min(kChequerSize * rules.scale, (max.y - min.y) / 2);
    for (int side = 0; side < 4; ++side) {
      const Vec3 from = corner(side, max.y - 2 * height);
      const Vec3 along = corner(side + 1, from.y) - from;
      const int count = repeats(glm::length(along), kChequerSize);
      const Vec3 step = along / static_cast<float>(count);
      for (int square = 0; square < 2 * count; ++square) {
        const int column = square / 2;
        const int row = square % 2;
        const Paint tone = covering(Colour((column + row) % 2 == 0 ? 1 : 0.05F), 0.85F);
        const Vec3 foot =
            from + step * static_cast<float>(column) + kUp * (height * static_cast<float>(row));
        panel(foot, foot + step, height, tone, tone);
      }
    }
  }

  // Diagonals across the top.
  void hatching() const {
    const Vec3 size = max - min;
    const int count = repeats(size.x + size.z, kHatchSpacing);
    for (int line = 0; line < count; ++line) {
      const float out =
          (size.x + size.z) * (static_cast<float>(line) + 0.5F) / static_cast<float>(count);
      const float x = std::min(out, size.x);
      const float z = std::min(out, size.z);
      shapes.line(min + Vec3(x, size.y, out - x), min + Vec3(out - z, size.y, z), kZoneLineWidth,
                  paint(0.8F));
    }
  }

  // Short diagonals across the top, which fade away from the eye.
  void nearby_hatching() const {
    const Vec3 eye = shapes.view().eye;
    const float reach = kSeaHatchReach * rules.scale;
    const float spacing = 2 * kHatchSpacing * rules.scale;
    const Vec3 half = Vec3(0.25F, 0, -0.25F) * spacing;
    const IVec3 first = (glm::clamp(eye - reach, min, max) - min) / spacing;
    const IVec3 last = (glm::clamp(eye + reach, min, max) - min) / spacing;
    for (int x = first.x; x < last.x; ++x) {
      for (int z = first.z; z < last.z; ++z) {
        const Vec3 cell = (Vec3(x, 0, z) + 0.5F) * spacing;
        const Vec3 middle{min.x + cell.x, max.y, min.z + cell.z};
        const float nearness = 1 - glm::distance(eye, middle) / reach;
        if (nearness > 0)
          shapes.line(middle - half, middle + half, kZoneLineWidth, paint(nearness));
      }
    }
  }

  void rising_rings(float top) const {
    constexpr int kRings = 3;
    for (int index = 0; index < kRings; ++index) {
      const float share = (static_cast<float>(index) + phase) / kRings;
      ring(glm::mix(min.y, top, share), 1 - share);
    }
  }

  // Dashes that run along the flight of a player who is thrown from the middle.
  void arc(Vec3 target) const {
    constexpr int kDashes = 16;
    const Throw flight =
        throw_between({(min.x + max.x) / 2, min.y, (min.z + max.z) / 2}, target, rules);
    const auto at = [&](float dash) {
      return flight.position_at(std::clamp(dash / kDashes, 0.0F, 1.0F) *
                                static_cast<float>(flight.ticks));
    };
    for (int dash = 0; dash < kDashes; ++dash) {
      const float from = static_cast<float>(dash) + phase;
      shapes.line(at(from), at(from + 0.5F), 1.5F * kZoneLineWidth, paint(0.9F));
    }
  }

  void draw(const Zone& zone, bool is_near, bool is_inside) const {
    if (zone.kind == ZoneKind::reset) {
      walls(max.y, 0.15F, 0.3F);
      lid(max.y, 0.35F);
      if (is_near) hatching();
    } else if (zone.kind == ZoneKind::pad) {
      const float top = min.y + kPadGlowHeight * rules.scale;
      lid(min.y + 2 * kZoneSkin * rules.scale, 0.7F);
      walls(top, 0.5F, 0);
      if (is_near) rising_rings(top);
      if (is_near) arc(zone.target);
    } else if (zone.kind == ZoneKind::teleport) {
      walls(max.y, 0.5F, 0.15F);
      if (is_near) rising_rings(max.y);
    } else {
      // From inside, the walls would tint the whole view.
      walls(max.y, is_inside ? 0.1F : 0.3F, 0.02F);
      if (zone.kind == ZoneKind::checkpoint) shapes.edges(min, max, kZoneLineWidth, paint(1));
      if (zone.kind != ZoneKind::checkpoint) ring(min.y + 2 * kZoneSkin * rules.scale);
      if (zone.kind == ZoneKind::finish) chequers();
    }
  }
};

}  // namespace

void add_zones(Shapes& shapes, const client::Scene& scene, float seconds) {
  const View& view = shapes.view();
  const float scale = scene.rules.scale;
  // The near ones first, since what does not fit is left out.
  for (const bool is_near : {true, false}) {
    size_t checkpoint = 0;
    for (const Zone& zone : scene.zones) {
      // The next checkpoint stands out.
      const bool is_dim = zone.kind == ZoneKind::checkpoint &&
                          checkpoint++ != scene.checkpoints_passed && !scene.editing;
      const Vec3 min = Vec3(zone.box.min) - kZoneSkin * scale;
      const Vec3 max = Vec3(zone.box.max) + kZoneSkin * scale;
      const float distance = glm::distance(view.eye, glm::clamp(view.eye, min, max));
      if (!zone.has_box() || (distance < kPatternDistance * scene.camera.scale) != is_near)
        continue;
      if (!view.may_see(min, max) && !(is_near && zone.kind == ZoneKind::pad)) continue;
      const ZoneDrawing drawing{shapes,
                                scene.rules,
                                seconds - std::floor(seconds),
                                min,
                                max,
                                zone_colour(zone.kind),
                                is_dim ? 0.35F : 1};
      if (is_sea(zone) && !scene.editing) {
        drawing.nearby_hatching();
      } else {
        drawing.draw(zone, is_near, distance == 0);
      }
      if (scene.editing && is_near) shapes.edges(min, max, kZoneLineWidth, drawing.paint(0.8F));
    }
  }
}

}  // namespace qek::render
