#include "sim/step.hpp"

#include <algorithm>

#include "sim/burial.hpp"
#include "sim/hash.hpp"
#include "sim/life.hpp"
#include "sim/operations.hpp"
#include "sim/rocket.hpp"
#include "sim/round.hpp"
#include "sim/tick.hpp"
#include "sim/world/sweep.hpp"
#include "sim/zones/course.hpp"
#include "sim/zones/practice.hpp"
#include "sim/zones/restart.hpp"

namespace qek {
namespace {

void count_down(uint16_t& ticks) {
  if (ticks > 0) --ticks;
}

bool are_in_order_of_id(const std::vector<Player>& players) {
  const auto is_out_of_order = [](const Player& a, const Player& b) { return a.id >= b.id; };
  return std::adjacent_find(players.begin(), players.end(), is_out_of_order) == players.end();
}

[[gnu::always_inline]] inline void move_player(const State& state, Player& player,
                                               const Command& command, Events& events,
                                               Collider& collider) {
  const Map& map = state.map;
  const bool has_zones = !map.zones.empty();
  Path path;
  if (has_zones) path.add(player.body.position, kTickSeconds);
  const MoveOutcome outcome = move_body(player.body, command, collider, map.rules,
                                        {state.sim_version, has_zones ? &path : nullptr});
  if (outcome.jumped) events.emplace_back(Jumped{player.id});
  if (outcome.landed) events.emplace_back(Landed{player.id, outcome.landing_speed});
  if (!has_zones) return;
  path.add(player.body.position, 0);
  pass_zones(map, player, path, events, collider);
}

void close_editor(const State& state, Player& player, Events& events, Collider& collider) {
  if (state.sim_version < 2) {
    player.body = resting_body(collider, player.body.position);
    return free_player(collider, player, events);
  }
  const Vec3 position = player.body.position;
  WorkBudget search{kSearchNodesPerCommand};
  place_player(collider, player, position, search);
  if (player.body.position != position) events.emplace_back(Displaced{player.id});
}

// The collider must be following the state's map.
void act_on(State& state, Player& player, Command command, Events& events, Collider& collider) {
  command.aim.pitch = std::clamp<int16_t>(command.aim.pitch, -kQuarterTurn, kQuarterTurn);
  const bool was_editing = player.is_editing();
  const bool presses_restart = (command.buttons & ~player.buttons & button::kRestart) != 0;
  player.aim = command.aim;
  player.buttons = command.buttons;
  ++player.commands;
  count_down(player.reload_ticks);
  count_down(player.protection_ticks);

  if (player.is_in_play() && presses_restart && state.sim_version >= 2 &&
      allows_restart(state.map)) {
    restart(state.map, player, events, collider);
  } else if (player.is_in_play()) {
    if (was_editing) close_editor(state, player, events, collider);
    if (!player.is_buried) move_player(state, player, command, events, collider);
    if (command.holds(button::kFire) && player.reload_ticks == 0) {
      fire_rocket(state, player, events, collider);
    }
  } else if (player.is_alive()) {
    fly_body(player.body, command, collider.hull());
    player.run.is_clean = false;
  }
  if (!player.rockets.empty()) advance_rockets(state, player, events, collider);
}

void keep_in_the_world(Player& player, const Collider& collider) {
  player.body.position = collider.hull().clamped(player.body.position);
}

// Turns the collider to a map that may be new, and keeps everyone inside the world at their size.
void take_up_map(State& state, Collider& collider) {
  collider.follow(state.map.world, state.map.rules.scale);
  for (Player& player : state.players) keep_in_the_world(player, collider);
}

// Applies each kind of input.
struct InputHandler {
  State& state;
  Events& events;
  Collider& collider;
  WorkBudget& search;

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
    if (first_version_with(change.change) > state.sim_version) return;
    const Node world = state.map.world;
    const Rules rules = state.map.rules;
    const Zones zones = state.map.zones;
    if (apply_change(state.map, change.change)) return;
    take_up_map(state, collider);
    if (state.sim_version >= 2) {
      if (affects_runs(change.change, zones)) adapt_to(change.change, world, rules);
      return;
    }
    for (Player& player : state.players) {
      if (player.is_in_play()) free_player(collider, player, events);
    }
  }

  void adapt_to(const MapChange& change, const Node& old_world, const Rules& old_rules) const {
    const auto* splice = std::get_if<SpliceZones>(&change);
    const Rules& rules = state.map.rules;
    // Counting the time already played could end the round at once.
    if (rules.time_limit != old_rules.time_limit) state.round.ticks = 0;
    for (Player& player : state.players) {
      player.run.is_clean = false;
      if (splice != nullptr) notice_new_zones(player, splice->added, collider.hull());
      if (!player.is_in_play()) continue;
      make_room(collider, player, events, search,
                rules.scale > old_rules.scale ? nullptr : &old_world);
    }
  }

  void operator()(const LoadMap& load) const {
    if (!is_well_formed(load.map)) return;
    state.map_name = load.name;
    state.map = as_in_version(load.map, state.sim_version);
    take_up_map(state, collider);
    start_round(state, events, collider, search);
  }

  void apply(Player& player, const Act& act) const {
    act_on(state, player, act.command, events, collider);
  }
  void apply(Player& player, const Spawn& /*spawn*/) const {
    spawn_player(state, player, events, collider, search);
  }
  static void apply(Player& player, const Withdraw& /*withdraw*/) { player.life = Life::waiting; }
  static void apply(Player& player, const Rename& rename) { player.name = rename.name; }
  static void apply(Player& player, const SetGod& set) {
    player.god = set.god;
    if (set.god) player.run.is_clean = false;
  }

  void apply(Player& player, const Teleport& teleport) const {
    if (!player.is_alive() || !is_in_world(teleport.position)) return;
    Collider empty({}, collider.scale());  // an editor may be anywhere
    Collider& world = player.is_editing() ? empty : collider;
    if (state.sim_version < 2) return displace_player(world, player, teleport.position, events);
    place_player(world, player, teleport.position, search);
    player.run.is_clean = false;
    events.emplace_back(Displaced{player.id});
  }

  void apply(Player& player, const RestoreSavepoint& input) const {
    if (state.sim_version >= 2) restore(state.map, player, input.savepoint, events, collider);
  }

  void apply(Player& player, const SetHealth& set) const {
    if (!player.is_alive() || set.health < 0 || set.health > kMaxHealth) return;
    player.health = set.health;
    if (set.health == 0) kill_player(state, player, player.id, events);
  }
};

void respawn_the_dead(State& state, Events& events, Collider& collider, WorkBudget& search) {
  for (Player& player : state.players) {
    if (player.life != Life::dead) continue;
    if (player.respawn_ticks == 0) spawn_player(state, player, events, collider, search);
    count_down(player.respawn_ticks);
  }
}

}  // namespace

void run_command(State& state, Player& player, Command command, Events& events,
                 Collider& collider) {
  QEK_ASSERT(state.find_player(player.id) == &player);
  collider.follow(state.map.world, state.map.rules.scale);
  keep_in_the_world(player, collider);  // a client can learn of a new scale before its new place
  act_on(state, player, command, events, collider);
}

void apply_input(State& state, const Input& input, OpenTick& tick, Collider& collider) {
  collider.follow(state.map.world, state.map.rules.scale);
  std::visit(InputHandler{state, tick.events, collider, tick.search}, input);
}

void end_tick(State& state, OpenTick& tick, Collider& collider) {
  collider.follow(state.map.world, state.map.rules.scale);
  respawn_the_dead(state, tick.events, collider, tick.search);
  advance_round(state, tick.events, collider, tick.search);
  dig_out_the_buried(state, tick.events, collider);
  ++state.tick;
  QEK_ASSERT(are_in_order_of_id(state.players));
}

Events step_in_place(State& state, std::span<const Input> inputs, Collider& collider) {
  collider.follow(state.map.world, state.map.rules.scale);
  OpenTick tick;
  const InputHandler handle{state, tick.events, collider, tick.search};
  for (const Input& input : inputs) {
    QEK_OPERATION("input", input);
    // Nearly every input is an Act, and a visit is an indirect call.
    if (const Act* act = std::get_if<Act>(&input)) {
      handle(*act);
    } else {
      std::visit(handle, input);
    }
    QEK_NOTE("after input", hash_state(state));
  }
  end_tick(state, tick, collider);
  QEK_NOTE("after tick", hash_state(state));
  return std::move(tick.events);
}

Stepped step(State state, std::span<const Input> inputs, Collider& collider) {
  Events events = step_in_place(state, inputs, collider);
  return {std::move(state), std::move(events)};
}

}  // namespace qek
