#include "frontends/c/match/known_state.hpp"

#include <algorithm>

namespace qek::capi {
namespace {

Player other_player(const wire::RosterEntry& entry, const client::Scene& scene) {
  Player player{.id = entry.id, .life = entry.is_waiting ? Life::waiting : Life::dead, .health = 0};
  for (const client::ScenePlayer& seen : scene.players) {
    if (seen.id != player.id) continue;
    player.life = Life::alive;
    player.body = {.position = seen.position, .velocity = seen.velocity};
    player.aim = seen.aim;
    player.health = static_cast<int16_t>(seen.health);
    player.buttons = (seen.crouched ? button::kCrouch : 0) | (seen.editing ? button::kEditing : 0);
    player.god = seen.immune;
  }
  for (const client::SceneRocket& seen : scene.rockets) {
    if (seen.owner != player.id) continue;
    const float speed = scene.rules.rocket_speed * scene.rules.scale;
    player.rockets.push_back({seen.command, seen.position, seen.direction, speed});
  }
  return player;
}

}  // namespace

State known_state(const client::Client& client, const client::Scene& scene) {
  if (!client.is_ready()) return {};
  State state{.tick = client.host_tick(),
              .map_name = client.replica().name(),
              .map = client.map(),
              .round = client.round(),
              .players = {client.self()}};
  for (const wire::RosterEntry& entry : client.roster().players) {
    Player* player = state.find_player(entry.id);
    if (player == nullptr) {
      const auto later = std::find_if(state.players.begin(), state.players.end(),
                                      [&](const Player& other) { return other.id > entry.id; });
      player = &*state.players.insert(later, other_player(entry, scene));
    }
    player->name = entry.name;
    player->is_bot = entry.is_bot;
    player->frags = entry.frags;
    player->deaths = entry.deaths;
  }
  return state;
}

}  // namespace qek::capi
