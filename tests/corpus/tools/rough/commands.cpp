#include "commands.hpp"

namespace qek::rough {
namespace {

uint16_t any_buttons(Dice& dice) {
  using namespace button;
  uint16_t buttons = dice.one_in(8) ? dice.between(0, kForward | kBack | kLeft | kRight) : kForward;
  for (const auto& [key, rarity] : {std::pair{kLeft, 8},
                                    {kRight, 8},
                                    {kJump, 4},
                                    {kFire, 2},
                                    {kCrouch, 6},
                                    {kSprint, 3},
                                    {kRestart, 25},
                                    {kEditing, 20}}) {
    if (dice.one_in(rarity)) buttons |= key;
  }
  return dice.one_in(12) ? buttons & (kFire | kCrouch) : buttons;
}

Aim any_aim(Dice& dice, const State& state, const Player& player, bool is_exact) {
  if (is_exact || dice.one_in(8)) {
    return {static_cast<uint16_t>(dice.between(0, 7) * kEighthTurn),
            static_cast<int16_t>(dice.pick({-2, -1, -1, 0, 0, 0, 1, 2}) * kEighthTurn)};
  }
  if (dice.one_in(4)) {
    const Player& target = state.players[dice.random.below(state.players.size())];
    return aim_along(direction_or(target.eye() - player.eye(), kUp));
  }
  const int steepest = dice.one_in(10) ? INT16_MAX : kQuarterTurn;  // `step` must clamp it
  return {static_cast<uint16_t>(dice.between(0, kFullTurn - 1)),
          static_cast<int16_t>(dice.between(-steepest, steepest * 2 / 3))};
}

}  // namespace

Command RandomCommands::next(Dice& dice, const State& state, const Player& player, bool is_exact) {
  if (--ticks_left_ < 0) {
    command_ = {any_aim(dice, state, player, is_exact), any_buttons(dice)};
    turn_ = is_exact || dice.one_in(2) ? 0 : dice.between(-900, 900);
    ticks_left_ = dice.between(2, 30);
  }
  command_.aim.yaw = static_cast<uint16_t>(command_.aim.yaw + turn_);
  return command_;
}

}  // namespace qek::rough
