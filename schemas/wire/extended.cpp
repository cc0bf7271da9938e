#include "schemas/wire/extended.hpp"

namespace qek::wire {

Glimpse glimpse_of(const Player& player) {
  const auto steps = glm::vec<3, uint16_t>(player.body.position * Glimpse::kStepsPerUnit + 0.5F);
  const int status = player.health | (player.is_crouched() ? Glimpse::kCrouched : 0) |
                     (player.is_editing() ? Glimpse::kEditing : 0) |
                     (player.is_immune() ? Glimpse::kImmune : 0);
  return {player.id, steps.x, steps.y, steps.z, player.aim, static_cast<uint16_t>(status)};
}

}  // namespace qek::wire
