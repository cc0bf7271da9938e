#include "sim/burial.hpp"

#include <algorithm>

#include "sim/operations.hpp"
#include "sim/world/probe.hpp"

namespace qek {
namespace {

constexpr uint8_t kTicksBetweenHopelessSearches = kTicksPerSecond;

void settle(Collider& collider, Player& player, std::optional<Vec3> room) {
  QEK_NOTE("free position", player.id, room);
  player.is_buried = !room;
  player.search_ticks = 0;
  if (!room) {
    player.run.is_clean = false;  // when they are dug out depends on the tick, and on the others
    return;
  }
  player.body = resting_body(collider, *room);
  player.has_just_arrived = true;
}

// A player who turns out to be free where they are keeps their speed.
void move_to_room(Collider& collider, Player& player, std::optional<Vec3> room, Events& events) {
  if (room == player.body.position) {
    player.is_buried = false;
    return;
  }
  settle(collider, player, room);
  if (room) events.emplace_back(Displaced{player.id});
}

// For when a whole budget finds nothing. They can fall from there.
std::optional<Vec3> sky_above(Collider& collider, Vec3 position) {
  WorkBudget work{kSearchNodesPerCommand};
  position.y = collider.hull().highest.y;
  if (!Probe(collider, collider.world(), work).is_free(position)) return std::nullopt;
  return position;
}

}  // namespace

void place_player(Collider& collider, Player& player, Vec3 position, WorkBudget& search) {
  position = collider.hull().clamped(position);
  player.body = {.position = position};
  player.has_just_arrived = true;
  settle(collider, player,
         Probe(collider, collider.world(), search).nearest_free_position(position));
}

void make_room(Collider& collider, Player& player, Events& events, WorkBudget& search,
               const Node* before) {
  const Vec3 position = player.body.position;
  const Probe probe(collider, collider.world(), search);
  if (before == nullptr) {
    move_to_room(collider, player, probe.nearest_free_position(position), events);
  } else if (!player.is_buried && differ_within(*before, collider.world(),
                                                cells_passed(position, position, probe.hull()))) {
    move_to_room(collider, player, probe.nearest_on_same_side(position, *before), events);
  }
}

void dig_out_the_buried(State& state, Events& events, Collider& collider) {
  const auto is_buried = [](const Player& player) { return player.is_buried; };
  if (std::none_of(state.players.begin(), state.players.end(), is_buried)) return;
  int64_t spent = 0;
  // Starting further on in each tick, so that nobody can keep another waiting.
  const size_t count = state.players.size();
  const size_t first = state.tick % count;
  for (size_t turn = first; turn < first + count; ++turn) {
    Player& player = state.players[turn < count ? turn : turn - count];
    if (!player.is_buried || !player.is_in_play()) continue;
    if (player.search_ticks > 0 && --player.search_ticks > 0) continue;
    if (spent > kSearchNodesPerTick / 4) continue;
    WorkBudget search{kSearchNodesPerTick};
    const Vec3 position = player.body.position;
    auto room = Probe(collider, collider.world(), search).nearest_free_position(position);
    if (!room) room = sky_above(collider, position);
    move_to_room(collider, player, room, events);
    if (!room) player.search_ticks = kTicksBetweenHopelessSearches;
    spent += search.visited;
  }
}

}  // namespace qek
