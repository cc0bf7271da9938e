#pragma once

#include <vector>

#include "sim/step.hpp"

namespace qek::test {

// A match on a table top: tests place the players and give each input themselves.
struct Table {
  State state;
  Events events;  // of every step so far

  void apply(const std::vector<Input>& inputs) {
    Stepped stepped = step(std::move(state), inputs);
    state = std::move(stepped.state);
    events.insert(events.end(), stepped.events.begin(), stepped.events.end());
  }

  PlayerId add(Vec3 position) {
    const auto id = static_cast<PlayerId>(state.players.size() + 1);
    apply({Join{id, "p"}, Spawn{id}, Teleport{id, position}});
    return id;
  }

  void act(PlayerId id, Command command, int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) apply({Act{id, command}});
  }

  // Fires once, and waits for the rocket to explode.
  void shoot(PlayerId id, Aim aim, uint16_t buttons = 0) {
    act(id, {aim, static_cast<uint16_t>(buttons | button::kFire)});
    while (!player(id).rockets.empty()) act(id, {aim, buttons});
  }

  Player& player(PlayerId id) { return *state.find_player(id); }

  template <class Kind>
  std::vector<Kind> all() const {
    std::vector<Kind> found;
    for (const Event& event : events) {
      if (const auto* kind = std::get_if<Kind>(&event)) found.push_back(*kind);
    }
    return found;
  }
};

}  // namespace qek::test
