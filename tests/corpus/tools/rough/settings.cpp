#include "settings.hpp"

#include <algorithm>

namespace qek::rough {
namespace {

// Multiples of 60 move things by whole units in a tick.
void make_exact(Dice& dice, Rules& rules) {
  rules.move_speed = dice.pick({120.0F, 240.0F, 480.0F});
  rules.ground_accel = rules.air_accel = rules.friction = 60;
  rules.stop_speed = 0;
  rules.air_wish_speed = rules.move_speed;
  rules.gravity = dice.pick({0.0F, 900.0F, 3600.0F});
  rules.jump_speed = dice.pick({0.0F, 240.0F, 480.0F});
  rules.rocket_speed = dice.pick({240.0F, 960.0F, 3840.0F});
  // With no push, positions stay whole, and health still shows where each blast was.
  rules.rocket_radius = dice.pick({16.0F, 48.0F, 64.0F, 128.0F});
  rules.rocket_force = dice.pick({0.0F, 120.0F, 120.0F});
}

}  // namespace

Rules any_rules(Dice& dice, const Style& style) {
  Rules rules;
  for (const RuleInfo& rule : kRules) {
    if (rule.choices.empty()) rules.*rule.member *= dice.real(0.6F, 1.6F);
  }
  rules.scale = style.scale;
  if (style.zones > 0 && dice.one_in(3)) rules.pvp = 0;
  if (dice.one_in(3)) rules.move_speed = dice.real(20, 1200);
  if (dice.one_in(3)) rules.max_speed = dice.real(150, 500);
  if (dice.one_in(2)) rules.rocket_speed = dice.real(100, 12000);
  // A wide, weak blast writes every bit of its place into the velocity of all who can see it.
  const bool is_wide = dice.one_in(2);
  rules.rocket_radius = is_wide ? dice.real(200, 600) : dice.real(30, 120);
  rules.rocket_force = is_wide ? dice.real(5, 40) : dice.real(100, 600);
  rules.splash_damage = dice.real(0, is_wide ? 6 : 40);
  rules.direct_bonus = dice.real(0, 30);
  rules.fire_interval = dice.one_in(2) ? dice.real(0.1F, 0.8F) : dice.pick({0.125F, 0.375F});
  rules.respawn_delay = dice.pick({0.0F, 0.125F, 0.375F, dice.real(0, 1)});
  rules.spawn_protection = dice.pick({0.0F, dice.real(0, 1)});
  if (style.is_exact) make_exact(dice, rules);
  if (style.has_slow_rockets) rules.rocket_speed = dice.real(10, 20);
  if (style.has_rounds) {
    rules.splash_damage = dice.real(40, 300);
    rules.frag_limit = dice.pick({0.0F, 0.5F, 2.0F, 3.5F});
    rules.time_limit = rules.frag_limit > 0 && dice.one_in(2) ? 0 : dice.real(0, 1.5F);
  }
  return rules;
}

std::vector<SpawnPoint> any_spawns(Dice& dice, const Box& area, bool is_exact) {
  std::vector<SpawnPoint> spawns(dice.pick({0, 0, 0, 1, 2, 5, 8, 21}));
  for (SpawnPoint& spawn : spawns) {
    spawn = {any_position(dice, area, is_exact),
             static_cast<uint16_t>(dice.between(0, kFullTurn - 1))};
  }
  return spawns;
}

Zone any_zone(Dice& dice, const Box& area, bool is_exact) {
  Zone zone{dice.pick({ZoneKind::start, ZoneKind::start, ZoneKind::checkpoint, ZoneKind::finish,
                       ZoneKind::finish, ZoneKind::reset, ZoneKind::teleport, ZoneKind::teleport,
                       ZoneKind::pad})};
  const IVec3 middle(any_position(dice, area, is_exact));
  const IVec3 reach = dice.between(IVec3(1), IVec3(zone.moves_players() ? 16 : 48));
  zone.box = {glm::clamp(middle - reach, 0, kWorldSize - 1), glm::min(middle + reach, kWorldSize)};
  if (zone.has_target()) zone.target = any_position(dice, area, is_exact);
  zone.turns = zone.kind == ZoneKind::teleport && dice.one_in(2);
  if (zone.turns) zone.yaw = static_cast<uint16_t>(dice.between(0, kFullTurn - 1));
  return zone;
}

Vec3 any_position(Dice& dice, const Box& area, bool is_exact) {
  const IVec3 max{area.max.x, area.min.y + dice.pick({32, 64, 128}), area.max.z};
  if (!is_exact && !dice.one_in(4)) return dice.real(area.min, max);
  // A player's side is 14 from their position, so 2 off the grid lets them touch it.
  const int grid = dice.pick({2, 4, 16});
  const IVec3 on_grid = dice.between(area.min / grid, max / grid) * grid;
  const IVec3 offset{dice.pick({0, 0, -2, 2}), 0, dice.pick({0, 0, -2, 2})};
  return glm::clamp(on_grid + offset, 0, kWorldSize);
}

}  // namespace qek::rough
