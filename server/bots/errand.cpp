#include "server/bots/errand.hpp"

#include "server/bots/gunner.hpp"

namespace qek::bots {
namespace {

constexpr float kHuntShare = 0.35F;
constexpr float kClimbShare = 0.3F;
constexpr int kHuntTicks = 5 * kTicksPerSecond;
constexpr int kStrollTicks = 8 * kTicksPerSecond;
constexpr int kClimbTicks = 15 * kTicksPerSecond;
constexpr int kClimbChoices = 5;  // the highest of this many places
constexpr float kMinErrandDistance = 64;

// Descends the octree at random, so that bots keep to what has been built and not to the empty
// plain around it.
Cube random_leaf(const Node& world, Random& random) {
  Cube cube;
  for (const Node* node = &world; node->is_subdivided();) {
    const auto index = static_cast<int>(random.below(8));
    if (node->child(index).is_empty()) continue;
    node = &node->child(index);
    cube = cube.child(index);
  }
  return cube;
}

// One of `choices`, if there are any.
Vec3 random_place(Terrain& terrain, std::span<const Vec3> choices, Random& random,
                  WorkBudget& work) {
  if (!choices.empty()) return choices[random.below(static_cast<uint32_t>(choices.size()))];
  const Cube cube = random_leaf(terrain.world(), random);
  const auto within = [&](int min) {
    const auto at = static_cast<float>(min + static_cast<int>(random.below(cube.size))) /
                    terrain.life_size().scale();
    return (static_cast<int>(at) + kColumnSpacing / 2) / kColumnSpacing;
  };
  const Column column{within(cube.min.x), within(cube.min.z)};
  const std::span<const Spot> spots = terrain.spots(column, work);
  if (spots.empty()) return column.at(kFloorHeight);
  return spots[random.below(static_cast<uint32_t>(spots.size()))].position();
}

Vec3 high_place(const Player& self, Terrain& terrain, std::span<const Vec3> choices, Random& random,
                WorkBudget& work) {
  Vec3 highest = random_place(terrain, choices, random, work);
  for (int i = 1; i < kClimbChoices; ++i) {
    const Vec3 place = random_place(terrain, choices, random, work);
    const bool is_elsewhere = glm::distance(place, self.body.position) > kMinErrandDistance;
    if (is_elsewhere && place.y > highest.y) highest = place;
  }
  return highest;
}

const Player* random_enemy(const State& state, const Player& self, Random& random) {
  const Player* chosen = nullptr;
  uint32_t count = 0;
  for (const Player& other : state.players) {
    if (is_fair_game(self, other) && random.below(++count) == 0) chosen = &other;
  }
  return chosen;
}

}  // namespace

Errand choose_errand(const State& state, const Player& self, Terrain& terrain, Trodden& trodden,
                     Random& random, WorkBudget& work) {
  const Player* enemy = state.map.rules.pvp == 0 ? nullptr : random_enemy(state, self, random);
  // With nobody to fight, a bot has time to explore.
  const std::span<const Vec3> choices =
      enemy != nullptr ? trodden.take_choices() : std::span<const Vec3>();
  const float choice = random.between(0, 1);
  if (enemy == nullptr || choice < kClimbShare) {
    return {high_place(self, terrain, choices, random, work), true, kClimbTicks};
  }
  if (choice < kClimbShare + kHuntShare) return {enemy->body.position, false, kHuntTicks};
  return {random_place(terrain, choices, random, work), false, kStrollTicks};
}

}  // namespace qek::bots
