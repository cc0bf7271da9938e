#include "frontends/client/race/flight.hpp"

#include <algorithm>

#include "sim/step.hpp"

namespace qek::client {

Arc arc_of(const Map& map, const TakeOff& take_off, Collider& collider) {
  constexpr int kLongestFlightTicks = 6 * kTicksPerSecond;
  State state{.map = map, .players = {{.id = 1, .life = Life::alive}}};
  Player& player = state.players.front();
  player.body = resting_body(collider.follow(map.world, map.rules.scale), take_off.position);
  if (take_off.runs) {
    player.body.velocity = forward_dir(take_off.aim.yaw) * (map.rules.move_speed * map.rules.scale);
  }
  Arc arc{{take_off.position}};
  Events events;
  for (int tick = 0; tick < kLongestFlightTicks && !arc.lands; ++tick) {
    const int buttons = (take_off.runs ? button::kForward : 0) | (tick == 0 ? button::kJump : 0) |
                        (tick == take_off.shot_delay ? button::kFire : 0);
    events.clear();
    run_command(state, player, {take_off.aim, static_cast<uint16_t>(buttons)}, events, collider);
    if (std::any_of(events.begin(), events.end(), is_jump_cut)) break;
    arc.points.push_back(player.body.position);
    arc.lands = player.body.on_ground && player.rockets.empty();
  }
  return arc;
}

float height_of(const Arc& arc) {
  float height = 0;
  for (const Vec3 point : arc.points) height = std::max(height, point.y - arc.points.front().y);
  return height;
}

}  // namespace qek::client
