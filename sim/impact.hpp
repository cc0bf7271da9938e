#pragma once

#include <optional>

#include "sim/state.hpp"
#include "sim/world/ray.hpp"

namespace qek {

struct Impact {
  Vec3 point{0};
  PlayerId struck = kNobody;
};

// What a shot along `path` meets first: the world, or a player in play other than its owner.
std::optional<Impact> first_impact(const State& state, PlayerId owner, Ray path,
                                   Collider& collider);

// The same, through thread_collider().
std::optional<Impact> first_impact(const State& state, PlayerId owner, Ray path);

}  // namespace qek
