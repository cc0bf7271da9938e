#include "frontends/render/shapes/overlay.hpp"

#include "frontends/render/light.hpp"
#include "sim/world/sweep.hpp"

namespace qek::web {
namespace {

constexpr Colour kSpawnColour = colour_from_hex(0xFF5FD2);
constexpr float kLineWidth = 4;
constexpr float kOutlineWidth = 8;

struct MarkStyle {
  Colour colour;
  float fill_opacity = 0;
};

MarkStyle style_of(client::MarkKind kind) {
  switch (kind) {
    case client::MarkKind::build: return {colour_from_hex(0x5CFF7A), 0.25F};
    case client::MarkKind::carve: return {colour_from_hex(0xFF5548), 0.25F};
    case client::MarkKind::paint: return {colour_from_hex(0xFFD23F), 0.25F};
    case client::MarkKind::selection: return {colour_from_hex(0x45D4FF), 0.14F};
    case client::MarkKind::corner: return {colour_from_hex(0xFFA030), 0.9F};
    case client::MarkKind::paste: return {colour_from_hex(0xC9A0FF)};
    case client::MarkKind::cursor: break;
  }
  return {kWhite};
}

void add_edges(Shapes& shapes, Vec3 min, Vec3 max, float width, Paint paint) {
  const auto corner = [&](int index) {
    return glm::mix(min, max, Vec3(index & 1, (index >> 1) & 1, index >> 2));
  };
  for (int index = 0; index < 8; ++index) {
    for (const int along : {1, 2, 4}) {
      if ((index & along) == 0) shapes.line(corner(index), corner(index | along), width, paint);
    }
  }
}

void add_mark(Shapes& shapes, const client::Mark& mark) {
  constexpr float kSkin = 0.3F;  // keeps a fill off the faces that it marks
  const MarkStyle style = style_of(mark.kind);
  if (style.fill_opacity > 0) {
    shapes.box({}, (mark.min + mark.max) / 2.0F, mark.max - mark.min + kSkin,
               covering(style.colour, style.fill_opacity), 1, 0.5F);
  }
  // A dark edge keeps the line clear on pale walls.
  add_edges(shapes, mark.min, mark.max, kOutlineWidth, covering(Colour(0), 0.45F));
  add_edges(shapes, mark.min, mark.max, kLineWidth, covering(style.colour));
}

// The player's box, and an arrow for the way that they will face.
void add_spawn(Shapes& shapes, const SpawnPoint& spawn) {
  const Vec3 reach{kPlayerHalfWidth, 0, kPlayerHalfWidth};
  add_edges(shapes, spawn.position - reach, spawn.position + reach + kUp * kPlayerHeight,
            kLineWidth, covering(kSpawnColour));
  const Pose pose{spawn.position + kUp * (kPlayerHeight / 2), axes_of({spawn.yaw, 0})};
  shapes.tube(pose, {-12, 2.5F}, {2, 2.5F}, covering(kSpawnColour));
  shapes.tube(pose, {2, 7}, {16, 0}, covering(kSpawnColour));
}

}  // namespace

void add_overlay(Shapes& shapes, const client::EditorOverlay& overlay) {
  for (const client::Mark& mark : overlay.marks) add_mark(shapes, mark);
  for (const SpawnPoint& spawn : overlay.spawns) add_spawn(shapes, spawn);
}

}  // namespace qek::web
