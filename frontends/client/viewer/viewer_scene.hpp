#pragma once

#include "frontends/client/scene/scene.hpp"

// Scenes made from whole states, which only a recording has.
namespace qek::client {

// Someone `fraction` of the way to where they are now, from where they were in `before`.
ScenePlayer sighting(const State& before, const Player& player, float fraction);

// The world, players and rockets between two states that are one tick apart.
void show_between(const State& before, const State& after, float fraction, Scene& scene);

// The editor's overlay, with a box around what differs.
void show_latest_edit(const Map& before, const Map& after, Scene& scene);

}  // namespace qek::client
