#pragma once

#include <optional>

#include "sim/event.hpp"
#include "sim/zones/savepoint.hpp"

// Carrying on from a saved moment. It spoils the run, and so is never ranked.
namespace qek {

// Anywhere else it would be a way to win a fight.
inline bool allows_practice(const Map& map) { return map.rules.pvp == 0; }

// An editor can fly anywhere as it is.
inline bool may_restore(const Map& map, const Player& player) {
  return player.is_alive() && (allows_practice(map) || player.is_editing());
}

// Writes over `saved`, and keeps its memory.
void save(const Player& player, Savepoint& saved);
Savepoint savepoint_of(const Player& player);

// At rest in a checkpoint, counted from 0, and facing the next, with the clock running from 0.
std::optional<Savepoint> savepoint_at_checkpoint(const Map& map, size_t checkpoint);

// Any savepoint is safe to pass. Does nothing unless may_restore.
void restore(const Map& map, Player& player, const Savepoint& saved, Events& events,
             Collider& collider);

}  // namespace qek
