#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "schemas/wire/extended.hpp"

// Which members of each struct protocol 1 carries, in wire order. It is released, so nothing here
// may change, however the structs grow.
namespace qek::wire::protocol1 {

// T, const or not.
template <class Value, class T>
concept Is = std::is_same_v<std::remove_const_t<Value>, T>;

// The packets list their own, as they did in release 1.
template <class Packet>
auto fields(Packet& packet) -> decltype(std::remove_const_t<Packet>::parts(packet)) {
  return Packet::parts(packet);
}

auto fields(Is<Vec3> auto& v) { return std::tie(v.x, v.y, v.z); }
auto fields(Is<IVec3> auto& v) { return std::tie(v.x, v.y, v.z); }
auto fields(Is<Aim> auto& v) { return std::tie(v.yaw, v.pitch); }
auto fields(Is<Box> auto& v) { return std::tie(v.min, v.max); }
auto fields(Is<Cube> auto& v) { return std::tie(v.min, v.size); }

// The state.
auto fields(Is<Command> auto& v) { return std::tie(v.aim, v.buttons); }
auto fields(Is<SpawnPoint> auto& v) { return std::tie(v.position, v.yaw); }
auto fields(Is<Round> auto& v) { return std::tie(v.ticks, v.intermission_ticks, v.winner); }
auto fields(Is<Body> auto& v) {
  return std::tie(v.position, v.velocity, v.on_ground, v.push_ticks);
}
auto fields(Is<Rocket> auto& v) {
  return std::tie(v.command, v.origin, v.direction, v.speed, v.age_ticks);
}
auto fields(Is<Player> auto& v) {
  return std::tie(v.id, v.name, v.is_bot, v.life, v.body, v.aim, v.buttons, v.god, v.health,
                  v.frags, v.deaths, v.commands, v.reload_ticks, v.protection_ticks,
                  v.respawn_ticks, v.rockets);
}
auto fields(Is<Rules> auto& v) {
  return std::tie(v.move_speed, v.ground_accel, v.air_accel, v.friction, v.stop_speed, v.gravity,
                  v.jump_speed, v.air_wish_speed, v.max_speed, v.rocket_speed, v.rocket_radius,
                  v.rocket_force, v.self_knockback, v.splash_damage, v.direct_bonus,
                  v.fire_interval, v.respawn_delay, v.spawn_protection, v.frag_limit, v.time_limit);
}

// Events.
auto fields(Is<Fired> auto& v) { return std::tie(v.owner, v.rocket); }
auto fields(Is<Exploded> auto& v) { return std::tie(v.owner, v.rocket, v.position, v.struck); }
auto fields(Is<Pushed> auto& v) { return std::tie(v.player, v.by); }
auto fields(Is<Damaged> auto& v) { return std::tie(v.victim, v.attacker, v.amount, v.from); }
auto fields(Is<Killed> auto& v) { return std::tie(v.killer, v.victim); }
auto fields(Is<Spawned> auto& v) { return std::tie(v.player, v.at); }
auto fields(Is<Displaced> auto& v) { return std::tie(v.player); }
auto fields(Is<Jumped> auto& v) { return std::tie(v.player); }
auto fields(Is<Landed> auto& v) { return std::tie(v.player, v.speed); }
auto fields(Is<RoundEnded> auto& v) { return std::tie(v.winner); }
auto fields(Is<RoundStarted> auto& /*v*/) { return std::tie(); }

// Changes to a map.
auto fields(Is<RegionEdit> auto& v) { return std::tie(v.op, v.box, v.material, v.face); }
auto fields(Is<PatchCube> auto& v) { return std::tie(v.cube, v.node); }
auto fields(Is<Patch> auto& v) { return std::tie(v.cubes); }
auto fields(Is<SetRule> auto& v) { return std::tie(v.rule, v.value); }
auto fields(Is<SetSpawns> auto& v) { return std::tie(v.spawns); }

// An editor's other requests.
auto fields(Is<PushCorners> auto& v) {
  return std::tie(v.box, v.grid, v.top, v.columns, v.rise, v.material);
}
auto fields(Is<BuildRamp> auto& v) { return std::tie(v.box, v.uphill, v.material); }
auto fields(Is<Pull> auto& v) { return std::tie(v.layer, v.face); }
auto fields(Is<Slide> auto& v) { return std::tie(v.box, v.offset); }
auto fields(Is<PaintAll> auto& v) { return std::tie(v.box, v.material); }
auto fields(Is<Copy> auto& v) { return std::tie(v.box); }
auto fields(Is<Paste> auto& v) { return std::tie(v.min, v.mirrored, v.quarter_turns); }
auto fields(Is<Rotate> auto& v) { return std::tie(v.box, v.quarter_turns); }
auto fields(Is<Mirror> auto& v) { return std::tie(v.box, v.axis); }
auto fields(Is<Undo> auto& /*v*/) { return std::tie(); }
auto fields(Is<Redo> auto& /*v*/) { return std::tie(); }
auto fields(Is<AddSpawn> auto& v) { return std::tie(v.spawn); }
auto fields(Is<RemoveSpawn> auto& v) { return std::tie(v.position); }

template <class T>
concept Carries = requires(T& value) {
  fields(value);
};

}  // namespace qek::wire::protocol1
