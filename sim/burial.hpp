#pragma once

#include "sim/event.hpp"
#include "sim/world/work.hpp"

// Finding room for players who are inside geometry, since simulation 2. Every search draws on a
// budget of nodes. A player whose search runs out is *buried*: they keep still until their turn for
// a longer one.
namespace qek {

// For all of a tick's spawns, teleports and edits; and again for each buried player's turn.
inline constexpr int64_t kSearchNodesPerTick = 200'000;
// A command has its own, so that its result can be predicted.
inline constexpr int64_t kSearchNodesPerCommand = 4'000;

// Puts the player at rest at the free position nearest `position`, or else buries them there.
void place_player(Collider& collider, Player& player, Vec3 position, WorkBudget& search);

// Moves a player who is inside geometry. If the world was just `before`, it looks first on their
// own side of its walls.
void make_room(Collider& collider, Player& player, Events& events, WorkBudget& search,
               const Node* before = nullptr);

// Gives buried players their turns, for about one tick's budget.
void dig_out_the_buried(State& state, Events& events, Collider& collider);

}  // namespace qek
