#pragma once

#include "frontends/render/shapes/shapes.hpp"

// The things that move, built from boxes and tubes. Sizes are in player units.
namespace qek::render {

// How a player stands at one moment. Each amount runs from 0 to 1.
struct Stance {
  float stride_radians = 0;  // where the legs are in their cycle
  float running = 0;
  float airborne = 0;
  float crouching = 0;
  float recoil = 0;
  float hurt = 0;
};

void add_player(Layers& layers, const client::ScenePlayer& player, const Stance& stance);
void add_ghost(Layers& layers, const client::SceneGhost& ghost, const Stance& stance);

// The launcher as its owner sees it, in a corner of the picture.
void add_held_launcher(Layers& layers, Colour colour, const Stance& stance);

void add_rocket(Layers& layers, const Pose& pose, Colour colour);

}  // namespace qek::render
