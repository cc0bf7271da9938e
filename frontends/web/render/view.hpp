#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "frontends/client/scene.hpp"

namespace qek::web {

struct Viewport {
  int width = 1;
  int height = 1;
};

// Where a point appears, as fractions of the viewport from its top left corner. Nothing if it is
// behind the camera or off the screen.
std::optional<glm::vec2> project(const client::Camera& camera, Viewport viewport, Vec3 point);

// The point just above a player's head, where their name belongs.
Vec3 name_tag_point(const client::ScenePlayer& player);

}  // namespace qek::web
