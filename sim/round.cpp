#include "sim/round.hpp"

#include "sim/life.hpp"

namespace qek {
namespace {

struct Lead {
  PlayerId player = kNobody;  // nobody, if it is shared
  int frags = 0;
};

Lead current_lead(const State& state) {
  Lead lead;
  for (const Player& player : state.players) {
    if (player.frags > lead.frags) {
      lead = {player.id, player.frags};
    } else if (player.frags == lead.frags) {
      lead.player = kNobody;
    }
  }
  return lead;
}

bool has_reached_limit(const State& state) {
  const Rules& rules = state.map.rules;
  const bool is_out_of_time =
      rules.time_limit > 0 &&
      state.round.ticks >= static_cast<uint32_t>(to_ticks(rules.time_limit));
  return is_out_of_time || (rules.frag_limit > 0 &&
                            static_cast<float>(current_lead(state).frags) >= rules.frag_limit);
}

}  // namespace

void start_round(State& state, Events& events, Collider& collider, WorkBudget& search) {
  state.round = {};
  events.emplace_back(RoundStarted{});
  for (Player& player : state.players) {
    player.frags = 0;
    player.deaths = 0;
    player.rockets.clear();
    // Old positions must not count when spawn points are chosen.
    if (player.is_alive()) player.life = Life::dead;
  }
  for (Player& player : state.players) {
    if (player.life == Life::dead) spawn_player(state, player, events, collider, search);
  }
}

void advance_round(State& state, Events& events, Collider& collider, WorkBudget& search) {
  Round& round = state.round;
  if (round.is_over()) {
    if (--round.intermission_ticks == 0) start_round(state, events, collider, search);
    return;
  }
  ++round.ticks;
  if (!has_reached_limit(state)) return;
  round.intermission_ticks = kIntermissionTicks;
  round.winner = current_lead(state).player;
  events.emplace_back(RoundEnded{round.winner});
}

}  // namespace qek
