#include "frontends/render/shapes/overlay.hpp"

#include "frontends/render/light.hpp"
#include "sim/world/sweep.hpp"

namespace qek::render {
namespace {

constexpr Colour kSpawnColour = colour_from_hex(0xFF5FD2);
constexpr Colour kJumpColour = colour_from_hex(0x7DFF8F);
constexpr Colour kRocketJumpColour = colour_from_hex(0xFF8A24);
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
    case client::MarkKind::zone: return {kWhite, 0.08F};
    case client::MarkKind::cursor: break;
  }
  return {kWhite};
}

void add_mark(Shapes& shapes, const client::Mark& mark) {
  constexpr float kSkin = 0.3F;  // keeps a fill off the faces that it marks
  const MarkStyle style = style_of(mark.kind);
  if (style.fill_opacity > 0) {
    shapes.box({}, (mark.min + mark.max) / 2.0F, mark.max - mark.min + kSkin,
               covering(style.colour, style.fill_opacity), 1, 0.5F);
  }
  // A dark edge keeps the line clear on pale walls.
  shapes.edges(mark.min, mark.max, kOutlineWidth, covering(Colour(0), 0.45F));
  shapes.edges(mark.min, mark.max, kLineWidth, covering(style.colour));
}

// The player's box, and an arrow for the way that they will face, if that is known.
void add_stand_in(Shapes& shapes, Vec3 feet, std::optional<uint16_t> yaw, const Hull& hull,
                  Colour colour) {
  shapes.edges(feet - hull.below, feet + hull.above, kLineWidth, covering(colour));
  if (!yaw) return;
  const Pose pose = Pose{feet + kUp * (hull.above.y / 2), axes_of({*yaw, 0})}.scaled(hull.scale);
  shapes.tube(pose, {-12, 2.5F}, {2, 2.5F}, covering(colour));
  shapes.tube(pose, {2, 7}, {16, 0}, covering(colour));
}

void add_target(Shapes& shapes, const Zone& zone, const Hull& hull) {
  const Colour colour = zone_colour(zone.kind);
  if (!zone.has_box()) return shapes.puff(zone.target, 4 * hull.scale, covering(colour), 4);
  if (zone.kind == ZoneKind::teleport) {
    shapes.line(Vec3(zone.box.min + zone.box.max) / 2.0F, zone.target, kLineWidth,
                covering(colour, 0.7F));
  }
  add_stand_in(shapes, zone.target, zone.turns ? std::optional(zone.yaw) : std::nullopt, hull,
               colour);
}

void add_arc(Shapes& shapes, const client::Arc& arc, const Hull& hull, Colour colour) {
  for (const bool is_outline : {true, false}) {
    for (size_t end = 1; end < arc.points.size(); ++end) {
      shapes.line(arc.points[end - 1], arc.points[end], is_outline ? kOutlineWidth : kLineWidth,
                  is_outline ? covering(Colour(0), 0.45F) : covering(colour));
    }
  }
  if (arc.lands) add_stand_in(shapes, arc.points.back(), std::nullopt, hull, colour);
}

}  // namespace

void add_overlay(Shapes& shapes, const client::Scene& scene) {
  const Hull hull(scene.rules.scale);
  for (const client::Mark& mark : scene.overlay.marks) add_mark(shapes, mark);
  for (const SpawnPoint& spawn : scene.overlay.spawns)
    add_stand_in(shapes, spawn.position, spawn.yaw, hull, kSpawnColour);
  add_arc(shapes, scene.overlay.arcs[0], hull, kJumpColour);
  add_arc(shapes, scene.overlay.arcs[1], hull, kRocketJumpColour);
  for (const Zone& zone : scene.zones) {
    if (zone.has_target()) add_target(shapes, zone, hull);
  }
}

}  // namespace qek::render
