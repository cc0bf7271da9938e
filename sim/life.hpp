#pragma once

#include "sim/event.hpp"

// Entering the arena, being moved about it, being hurt, and dying.
namespace qek {

// `search` is the tick's budget for finding room.
void spawn_player(State& state, Player& player, Events& events, Collider& collider,
                  WorkBudget& search);

// Does nothing between rounds. The caller has checked that the victim is not immune.
void hurt_player(State& state, Player& victim, int damage, PlayerId attacker, Vec3 from,
                 Events& events);

void kill_player(State& state, Player& victim, PlayerId killer, Events& events);

// Simulation 1's ways to find room, which have no budget.
// Puts the player at rest at the free position nearest `position`, if there is one.
void displace_player(Collider& collider, Player& player, Vec3 position, Events& events);

// Moves a player who is inside geometry to the nearest free position.
void free_player(Collider& collider, Player& player, Events& events);

// The same, through thread_collider().
void spawn_player(State& state, Player& player, Events& events);
void displace_player(const Node& world, Player& player, Vec3 position, Events& events);
void free_player(const Node& world, Player& player, Events& events);

}  // namespace qek
