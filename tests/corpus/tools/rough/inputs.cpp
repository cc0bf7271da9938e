#include "inputs.hpp"

#include <cmath>

#include "schemas/text.hpp"
#include "settings.hpp"

namespace qek::rough {
namespace {

RegionEdit any_region_edit(Dice& dice, IVec3 near) {
  const EditOp op = dice.pick({EditOp::carve, EditOp::carve, EditOp::build, EditOp::paint});
  const int grid = dice.pick({1, 4, 8, 16});
  const IVec3 min = near / grid * grid;
  const IVec3 size = dice.between(IVec3(0), IVec3(20)) / grid * grid + (dice.one_in(8) ? 0 : grid);
  return {op,
          {min, min + size},
          static_cast<uint8_t>(dice.between(0, 9)),
          Face(dice.between(0, kFaceCount - 1))};
}

Node any_subtree(Dice& dice) {
  if (!dice.one_in(5)) return dice.one_in(4) ? Node() : any_slope(dice);
  Node::Children children;
  const Node shared = any_slope(dice);
  const bool are_all_equal = dice.one_in(2);
  for (Node& child : children) {
    child = are_all_equal ? shared : dice.pick({Node(), Node::solid({}), shared});
  }
  return Node::subdivided(children);
}

Patch any_patch(Dice& dice, IVec3 near) {
  Patch patch;
  for (int cubes = dice.between(1, 2); cubes > 0; --cubes) {
    const int size = dice.pick({4, 8, 16, 16, 32, 32});
    patch.cubes.push_back({cube_at(near, size), any_subtree(dice)});
  }
  return patch;
}

SetRule any_rule_change(Dice& dice, const Style& style) {
  const auto index = static_cast<uint8_t>(dice.between(0, kRules.size() - 1));
  const RuleInfo& rule = kRules[index];
  if (!dice.one_in(4)) return {index, any_rules(dice, style).*rule.member};
  return {index, dice.pick({std::nextafter(rule.min, -1.0F), std::nextafter(rule.max, 1e9F)})};
}

// On a side of the world, or the least distance beyond it.
Vec3 any_edge_position(Dice& dice, const Box& area) {
  constexpr auto kFar = static_cast<float>(kWorldSize);
  Vec3 position = any_position(dice, area, false);
  const int axis = dice.between(0, 2);
  position[axis] = dice.pick({0.0F, -1e-6F, kFar, std::nextafter(kFar, 2 * kFar)});
  return position;
}

}  // namespace

MapChange any_edit(Dice& dice, const Style& style, const Box& area, Vec3 player_position) {
  const IVec3 near = IVec3(player_position) + dice.between({-24, -16, -24}, {16, 24, 16});
  if (style.zones > 0 && dice.one_in(2)) {
    return SpliceZones{static_cast<uint16_t>(dice.between(0, style.zones)),
                       static_cast<uint16_t>(dice.between(0, 2)),
                       {any_zone(dice, area, style.is_exact)}};
  }
  if (style.zones > 0 && dice.one_in(2))
    return SetRule{*find_rule("scale"), kScales[dice.between(0, 2)]};
  if (dice.one_in(10)) return any_rule_change(dice, style);
  if (dice.one_in(20)) return SetSpawns{any_spawns(dice, area, style.is_exact)};
  if (dice.one_in(2)) return any_patch(dice, near);
  return any_region_edit(dice, near);
}

Input any_host_input(Dice& dice, const Style& style, const Box& area) {
  // Among them are nobody, players who have left, and one far above the rest.
  const auto id = static_cast<PlayerId>(dice.one_in(10) ? 255 : dice.between(0, style.players + 1));
  switch (dice.between(0, 11)) {
    case 0: return Leave{id};
    case 1:
    case 2: return Join{id, concat("Guest ", dice.between(0, 99)), dice.one_in(2)};
    case 3: return Rename{id, concat("Alias ", dice.between(0, 99))};
    case 4: return Withdraw{id};
    case 5: return SetGod{id, dice.one_in(3)};
    case 6:
    case 7:
      return SetHealth{id,
                       static_cast<int16_t>(dice.pick({-1, 0, 0, 1, kMaxHealth, kMaxHealth + 1}))};
    case 8: return Teleport{id, any_edge_position(dice, area)};
    default: return Spawn{id};
  }
}

}  // namespace qek::rough
