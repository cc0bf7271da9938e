#include "server/bots/life_size.hpp"

#include "sim/zones/timing.hpp"

namespace qek::bots {

State at_life_size(State state) {
  const float factor = 1 / state.map.rules.scale;
  for (Player& player : state.players) {
    player.body = magnified(player.body, factor);
    for (Rocket& rocket : player.rockets) {
      rocket.origin *= factor;
      rocket.speed *= factor;
    }
  }
  return state;
}

bool meets_moving_zone(const Map& map, Vec3 from, Vec3 to, float margin) {
  const float scale = map.rules.scale;
  // Zones read only these two. Such a hull would not do for a sweep, which reads `in_lanes`.
  Hull hull(scale);
  hull.below += Vec3(margin, 0, margin) * scale;
  hull.above += Vec3(margin, 0, margin) * scale;
  bool meets = false;
  for_each_overlap(
      map.zones, {from * scale, to * scale}, hull,
      [&](const Zone& zone, const Overlap& /*overlap*/) { meets = meets || zone.moves_players(); });
  return meets;
}

}  // namespace qek::bots
