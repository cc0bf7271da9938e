#include "schemas/wire/extended.hpp"

#include <utility>

namespace qek::wire {

PlayerSnapshot snapshot_of(const Player& player) {
  const auto steps =
      glm::vec<3, uint16_t>(player.body.position * PlayerSnapshot::kStepsPerUnit + 0.5F);
  const int status = player.health | (player.is_crouched() ? PlayerSnapshot::kCrouched : 0) |
                     (player.is_editing() ? PlayerSnapshot::kEditing : 0) |
                     (player.is_immune() ? PlayerSnapshot::kImmune : 0);
  return {player.id, steps.x, steps.y, steps.z, player.aim, static_cast<uint16_t>(status)};
}

MapInfo info_of(uint8_t serial, std::string name, const Map& map) {
  const auto& [world, spawns, rules, bots, bot_skill, title, zones] = map;
  return {serial, std::move(name), world.hash(), spawns,      rules,
          bots,   bot_skill,       title,        zones.list()};
}

Map map_of(const MapInfo& info, Node world) {
  const auto& [serial, name, world_hash, spawns, rules, bots, bot_skill, title, zones] = info;
  return {std::move(world), spawns, rules, bots, bot_skill, title, Zones(zones)};
}

}  // namespace qek::wire
