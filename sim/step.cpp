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

bool are_in_order_of_id(const std::vector<Player>& players) {
  const auto is_out_of_order = [](const Player& a, const Player& b) { return a.id >= b.id; };
  return std::adjacent_find(players.begin(), players.end(), is_out_of_order) == players.end();
}

void move_player(const Rules& rules, Player& player, const Command& command, Events& events,
                 Collider& collider) {
  const MoveOutcome outcome = move_body(player.body, command, collider, rules);
  if (outcome.jumped) events.emplace_back(Jumped{player.id});
  if (outcome.landed) events.emplace_back(Landed{player.id, outcome.landing_speed});
}

// Applies each kind of input.
struct InputHandler {
  State& state;
  Events& events;
  Collider& collider;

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
    const float time_limit = state.map.rules.time_limit;
    if (apply_change(state.map, change.change)) return;
    // In simulation 1 a new time limit counted the time already played, and could end the round.
    if (state.sim_version >= 2 && state.map.rules.time_limit != time_limit) state.round.ticks = 0;
    collider.follow(state.map.world);
    for (Player& player : state.players) {
      if (player.is_in_play()) free_player(collider, player, events);
    }
  }

  void operator()(const LoadMap& load) const {
    if (!is_well_formed(load.map)) return;
    state.map_name = load.name;
    state.map = load.map;
    collider.follow(state.map.world);
    start_round(state, events, collider);
  }

  void apply(Player& player, const Act& act) const {
    run_command(state, player, act.command, events, collider);
  }
  void apply(Player& player, const Spawn& /*spawn*/) const {
    spawn_player(state, player, events, collider);
  }
  static void apply(Player& player, const Withdraw& /*withdraw*/) { player.life = Life::waiting; }
  static void apply(Player& player, const Rename& rename) { player.name = rename.name; }
  static void apply(Player& player, const SetGod& set) { player.god = set.god; }

  void apply(Player& player, const Teleport& teleport) const {
    if (!player.is_alive() || !is_in_world(teleport.position)) return;
    Collider empty;  // an editor may be anywhere
    displace_player(player.is_editing() ? empty : collider, player, teleport.position, events);
  }

  void apply(Player& player, const SetHealth& set) const {
    if (!player.is_alive() || set.health < 0 || set.health > kMaxHealth) return;
    player.health = set.health;
    if (set.health == 0) kill_player(state, player, player.id, events);
  }
};

void respawn_the_dead(State& state, Events& events, Collider& collider) {
  for (Player& player : state.players) {
    if (player.life != Life::dead) continue;
    if (player.respawn_ticks == 0) spawn_player(state, player, events, collider);
    count_down(player.respawn_ticks);
  }
}

}  // namespace

void run_command(State& state, Player& player, Command command, Events& events,
                 Collider& collider) {
  QEK_ASSERT(state.find_player(player.id) == &player);
  collider.follow(state.map.world);
  command.aim.pitch = std::clamp<int16_t>(command.aim.pitch, -kQuarterTurn, kQuarterTurn);
  const bool was_editing = player.is_editing();
  player.aim = command.aim;
  player.buttons = command.buttons;
  ++player.commands;
  count_down(player.reload_ticks);
  count_down(player.protection_ticks);

  if (player.is_in_play()) {
    if (was_editing) {
      player.body = resting_body(collider, player.body.position);
      free_player(collider, player, events);
    }
    move_player(state.map.rules, player, command, events, collider);
    if (command.holds(button::kFire) && player.reload_ticks == 0) {
      fire_rocket(state, player, events, collider);
    }
  } else if (player.is_alive()) {
    fly_body(player.body, command);
  }
  if (!player.rockets.empty()) advance_rockets(state, player, events, collider);
}

Stepped step(State state, std::span<const Input> inputs, Collider& collider) {
  collider.follow(state.map.world);
  Events events;
  for (const Input& input : inputs) std::visit(InputHandler{state, events, collider}, input);
  respawn_the_dead(state, events, collider);
  advance_round(state, events, collider);
  ++state.tick;
  QEK_ASSERT(are_in_order_of_id(state.players));
  return {std::move(state), std::move(events)};
}

}  // namespace qek
