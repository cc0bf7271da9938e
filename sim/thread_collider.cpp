// Release 1's signatures, which take no collider. Qek's own programs do not link this file.

#include <utility>

#include "sim/blast.hpp"
#include "sim/burial.hpp"
#include "sim/impact.hpp"
#include "sim/life.hpp"
#include "sim/rocket.hpp"
#include "sim/round.hpp"
#include "sim/slide.hpp"
#include "sim/spawn_choice.hpp"
#include "sim/step.hpp"
#include "sim/world/obstacle.hpp"

namespace qek {
namespace {

Collider& collider_for(const State& state) {
  return thread_collider().follow(state.map.world, state.map.rules.scale);
}

}  // namespace

Collider& thread_collider() {
  thread_local Collider collider;
  return collider;
}

Bins& Bins::of(const Node& world) { return thread_collider().follow(world).bins(); }

std::span<const Obstacle> prism_obstacles(const Piece& piece) {
  return prism_obstacles(thread_collider(), piece);
}

std::optional<RayHit> cast_at_geometry(const Node& world, const Ray& ray) {
  return cast_at_geometry(thread_collider().follow(world), ray);
}

std::optional<RayHit> cast_ray(const Node& world, const Ray& ray) {
  return cast_ray(thread_collider().follow(world), ray);
}

bool can_see(const Node& world, Vec3 eye, Vec3 point) {
  return can_see(thread_collider().follow(world), eye, point);
}

bool is_free(const Node& world, Vec3 position) {
  return is_free(thread_collider().follow(world), position);
}

Sweep sweep_player(const Node& world, Vec3 start, Vec3 offset) {
  return sweep_player(thread_collider().follow(world), start, offset);
}

std::optional<Vec3> nearest_free_position(const Node& world, Vec3 position) {
  return nearest_free_position(thread_collider().follow(world), position);
}

MoveOutcome move_body(Body& body, const Command& command, const Node& world, const Rules& rules) {
  return move_body(body, command, thread_collider().follow(world, rules.scale), rules);
}

Body resting_body(const Node& world, Vec3 position) {
  return resting_body(thread_collider().follow(world), position);
}

MoveOutcome slide_body(Body& body, const Node& world, bool is_launching) {
  return slide_body(body, thread_collider().follow(world), {{}, is_launching, Rules().gravity});
}

void spawn_player(State& state, Player& player, Events& events) {
  WorkBudget search{kSearchNodesPerTick};
  spawn_player(state, player, events, collider_for(state), search);
}

void displace_player(const Node& world, Player& player, Vec3 position, Events& events) {
  displace_player(thread_collider().follow(world), player, position, events);
}

void free_player(const Node& world, Player& player, Events& events) {
  free_player(thread_collider().follow(world), player, events);
}

void explode(State& state, const Exploded& blast, Events& events) {
  explode(state, blast, events, collider_for(state));
}

std::optional<Impact> first_impact(const State& state, PlayerId owner, Ray path) {
  return first_impact(state, owner, path, collider_for(state));
}

void fire_rocket(State& state, Player& shooter, Events& events) {
  fire_rocket(state, shooter, events, collider_for(state));
}

void advance_rockets(State& state, Player& owner, Events& events) {
  advance_rockets(state, owner, events, collider_for(state));
}

void start_round(State& state, Events& events) {
  WorkBudget search{kSearchNodesPerTick};
  start_round(state, events, collider_for(state), search);
}

void advance_round(State& state, Events& events) {
  WorkBudget search{kSearchNodesPerTick};
  advance_round(state, events, collider_for(state), search);
}

SpawnPoint choose_spawn(State& state, PlayerId player) {
  WorkBudget search{kSearchNodesPerTick};
  return choose_spawn(state, player, collider_for(state), search);
}

Stepped step(State state, std::span<const Input> inputs) {
  return step(std::move(state), inputs, thread_collider());
}

void run_command(State& state, Player& player, Command command, Events& events) {
  run_command(state, player, command, events, thread_collider());
}

}  // namespace qek
