#include "sim/state.hpp"

#include <algorithm>
#include <utility>

#include "sim/rocket.hpp"
#include "sim/world/sweep.hpp"

namespace qek {
namespace {

// Far beyond what any rule allows, and far below where a float would overflow.
constexpr float kLargestQuantity = 1e6F;
constexpr float kLargestComponent = 1.001F;  // of a unit vector, after rounding

// False for NaN too.
bool is_between(Vec3 v, Vec3 min, Vec3 max) {
  return glm::all(glm::greaterThanEqual(v, min)) && glm::all(glm::lessThanEqual(v, max));
}

bool is_within(Vec3 v, float limit) { return is_between(v, Vec3(-limit), Vec3(limit)); }

}  // namespace

const Player* State::find_player(PlayerId id) const {
  // Ids are reused from 1 up, so a player is never later than this, and usually right there.
  for (size_t index = std::min<size_t>(id, players.size()); index > 0; --index) {
    if (players[index - 1].id == id) return &players[index - 1];
  }
  return nullptr;
}

Player* State::find_player(PlayerId id) {
  return const_cast<Player*>(std::as_const(*this).find_player(id));
}

bool is_well_formed(const Rocket& rocket) {
  return is_within(rocket.origin, kLargestQuantity) &&
         is_within(rocket.direction, kLargestComponent) && rocket.speed >= 0 &&
         rocket.speed <= kLargestQuantity && rocket.age_ticks < kRocketLifeTicks;
}

bool is_well_formed(const Player& player, const Hull& hull) {
  const Run& run = player.run;
  return is_in_world(run.spawn.position) && run.phase <= RunPhase::finished &&
         run.splits.size() <= kMaxZones && player.id != kNobody && player.life <= Life::dead &&
         is_between(player.body.position, hull.lowest, hull.highest) &&
         is_within(player.body.velocity, kLargestQuantity) && player.health >= 0 &&
         player.health <= kMaxHealth &&
         std::all_of(player.rockets.begin(), player.rockets.end(),
                     [](const Rocket& rocket) { return is_well_formed(rocket); });
}

bool is_well_formed(const State& state) {
  PlayerId previous = kNobody;
  for (const Player& player : state.players) {
    if (player.id <= previous || !is_well_formed(player, Hull(state.map.rules.scale))) return false;
    previous = player.id;
  }
  return state.sim_version >= kFirstSimVersion && state.sim_version <= kSimVersion &&
         is_well_formed(state.map);
}

}  // namespace qek
