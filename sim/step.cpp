#include "sim/step.hpp"

#include <algorithm>

#include "sim/life.hpp"
#include "sim/rocket.hpp"
#include "sim/round.hpp"
#include "sim/world/sweep.hpp"

namespace qek {
namespace {

void count_down(uint16_t& ticks) {
  if (ticks > 0) --ticks;
}

void move_player(const Map& map, Player& player, const Command& command, Events& events) {
  const MoveOutcome outcome = move_body(player.body, command, map.world, map.rules);
  if (outcome.jumped) events.emplace_back(Jumped{player.id});
  if (outcome.landed) events.emplace_back(Landed{player.id, outcome.landing_speed});
}

// Applies each kind of input.
struct InputHandler {
  State& state;
  Events& events;

  template <class PlayerInput>
  void operator()(const PlayerInput& input) const {
    if (Player* player = state.find_player(input.player)) apply(*player, input);
  }

  void operator()(const Join& join) const {
    if (join.player == kNobody || state.find_player(join.player) != nullptr) return;
    const auto later = std::find_if(state.players.begin(), state.players.end(),
                                    [&](const Player& player) { return player.id > join.player; });
    state.players.insert(later, {.id = join.player,
                                 .name = join.name,
                                 .is_bot = join.is_bot,
                                 .body = {.position = kLowestPosition}});
  }

  void operator()(const Leave& leave) const {
    std::erase_if(state.players, [&](const Player& player) { return player.id == leave.player; });
  }

  void operator()(const ChangeMap& change) const {
    if (apply_change(state.map, change.change)) return;
    for (Player& player : state.players) {
      if (player.is_in_play()) free_player(state.map.world, player, events);
    }
  }

  void operator()(const LoadMap& load) const {
    if (!is_well_formed(load.map)) return;
    state.map_name = load.name;
    state.map = load.map;
    start_round(state, events);
  }

  void apply(Player& player, const Act& act) const {
    run_command(state, player, act.command, events);
  }
  void apply(Player& player, const Spawn& /*spawn*/) const { spawn_player(state, player, events); }
  static void apply(Player& player, const Withdraw& /*withdraw*/) { player.life = Life::waiting; }
  static void apply(Player& player, const Rename& rename) { player.name = rename.name; }
  static void apply(Player& player, const SetGod& set) { player.god = set.god; }

  void apply(Player& player, const Teleport& teleport) const {
    if (!player.is_alive() || !is_in_world(teleport.position)) return;
    // An editor may be anywhere, so to them the world is empty.
    displace_player(player.is_editing() ? Node() : state.map.world, player, teleport.position,
                    events);
  }

  void apply(Player& player, const SetHealth& set) const {
    if (!player.is_alive() || set.health < 0 || set.health > kMaxHealth) return;
    player.health = set.health;
    if (set.health == 0) kill_player(state, player, player.id, events);
  }
};

void respawn_the_dead(State& state, Events& events) {
  for (Player& player : state.players) {
    if (player.life != Life::dead) continue;
    if (player.respawn_ticks == 0) spawn_player(state, player, events);
    count_down(player.respawn_ticks);
  }
}

}  // namespace

void run_command(State& state, Player& player, Command command, Events& events) {
  command.aim.pitch = std::clamp<int16_t>(command.aim.pitch, -kQuarterTurn, kQuarterTurn);
  const bool was_editing = player.is_editing();
  player.aim = command.aim;
  player.buttons = command.buttons;
  ++player.commands;
  count_down(player.reload_ticks);
  count_down(player.protection_ticks);

  if (player.is_in_play()) {
    if (was_editing) {
      player.body = resting_body(state.map.world, player.body.position);
      free_player(state.map.world, player, events);
    }
    move_player(state.map, player, command, events);
    if (command.holds(button::kFire) && player.reload_ticks == 0) {
      fire_rocket(state, player, events);
    }
  } else if (player.is_alive()) {
    fly_body(player.body, command);
  }
  if (!player.rockets.empty()) advance_rockets(state, player, events);
}

Stepped step(State state, std::span<const Input> inputs) {
  Events events;
  for (const Input& input : inputs) std::visit(InputHandler{state, events}, input);
  respawn_the_dead(state, events);
  advance_round(state, events);
  ++state.tick;
  return {std::move(state), std::move(events)};
}

}  // namespace qek
