#include "commands.hpp"
#include "style.hpp"
#include "tests/support/take.hpp"

namespace qek::rough {
namespace {

constexpr PlayerId kRunner = 1;

// In the world's first bin across, where floats are fine enough to show which side was hit.
Node ragged_corner(Dice& dice) {
  Node world;
  for (int boxes = dice.between(3, 12); boxes > 0; --boxes) {
    const IVec3 min = 2 * dice.between({0, 8, 0}, {6, 32, 6});
    const IVec3 size = 2 * dice.between({1, 4, 1}, {4, 32, 4});
    world = edited(world, RegionEdit{EditOp::build, {min, min + size}});
  }
  return world;
}

}  // namespace

Bytes record_diagonals(const Style& style, uint64_t seed) {
  Dice dice = dice_for(style, seed);
  Map map{.spawns = {{{400, 400, 400}}}};
  map.rules.move_speed = map.rules.air_wish_speed = 1500;
  map.rules.rocket_speed = 9000;
  map.rules.rocket_radius = 300;
  map.rules.rocket_force = 50;
  test::Take take({.map_name = std::string(style.name), .map = map}, "corpus");
  take.play({Join{kRunner}});
  for (int tick = 1; tick < style.ticks; ++tick) {
    std::vector<Input> inputs;
    if (tick % 10 == 1) {
      const Node walls = ragged_corner(dice);
      inputs.emplace_back(ChangeMap{kNobody, Patch{{{Cube{}, walls}}}});
    }
    const float across =
        dice.one_in(2) ? dice.real(34, 80) : static_cast<float>(dice.between(34, 80));
    const auto height = static_cast<float>(dice.pick({16, 16, 18, 32, 50}));
    inputs.insert(inputs.end(), {Spawn{kRunner}, Teleport{kRunner, {across, height, across}}});
    const Command command{
        {kEighthTurn, static_cast<int16_t>(dice.one_in(2) ? 0 : dice.between(-9000, 9000))},
        dice.pick<uint16_t>({button::kFire, button::kFire | button::kCrouch, button::kForward})};
    inputs.insert(inputs.end(), command.holds(button::kFire) ? 1 : 6, Act{kRunner, command});
    take.play(inputs);
  }
  return take.file();
}

}  // namespace qek::rough
