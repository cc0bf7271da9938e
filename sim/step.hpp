#pragma once

#include <span>

#include "sim/event.hpp"
#include "sim/input.hpp"

namespace qek {

struct Stepped {
  State state;
  Events events;
};

// One tick: the inputs in order, then respawns, the round's clock and the buried. Nothing else
// changes a match. Move the state in to spare the copy. Keep one collider for each match: this
// turns it to the state's world, whichever world it had before.
Stepped step(State state, std::span<const Input> inputs, Collider& collider);
// The same, on the caller's own state.
Events step_in_place(State& state, std::span<const Input> inputs, Collider& collider);

// What an Act input does, for clients and bots that look ahead on a state of their own.
// `player` is one of `state.players`.
void run_command(State& state, Player& player, Command command, Events& events, Collider& collider);

// The same, through thread_collider().
Stepped step(State state, std::span<const Input> inputs);
void run_command(State& state, Player& player, Command command, Events& events);

}  // namespace qek
