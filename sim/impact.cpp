#include "sim/impact.hpp"

#include "sim/operations.hpp"
#include "sim/world/sweep.hpp"

namespace qek {

static_assert(kEyeHeight < kPlayerHeight, "a shot starts inside its owner's free box");

std::optional<Impact> first_impact(const State& state, PlayerId owner, Ray path,
                                   Collider& collider) {
  QEK_ASSERT(collider.world() == state.map.world);
  std::optional<Impact> impact;
  if (const auto hit = cast_ray(collider, path)) {
    QEK_NOTE("ray meets world", hit->distance, hit->point);
    impact = Impact{hit->point};
    path.length = hit->distance;
  }
  if (state.map.rules.pvp == 0) return impact;
  const Vec3 end = path.at(path.length);
  const Vec3 path_min = glm::min(path.origin, end);
  const Vec3 path_max = glm::max(path.origin, end);
  for (const Player& player : state.players) {
    const Vec3 min = player.body.position - collider.hull().below;
    const Vec3 max = player.body.position + collider.hull().above;
    const bool is_near =
        min.x <= path_max.x && max.x >= path_min.x && min.z <= path_max.z && max.z >= path_min.z;
    if (!is_near || player.id == owner || !player.is_in_play()) continue;
    if (const auto distance = distance_to_box(path, min, max)) {
      QEK_NOTE("ray meets player", player.id, *distance);
      // In simulation 1 the player wins a tie, even from behind two cubes that meet at an edge.
      if (impact && *distance == path.length && state.sim_version >= 2) continue;
      impact = Impact{path.at(*distance), player.id};
      path.length = *distance;
    }
  }
  return impact;
}

}  // namespace qek
