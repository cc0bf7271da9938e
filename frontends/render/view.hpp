#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include <optional>

#include "frontends/client/scene/scene.hpp"

namespace qek::render {

struct Viewport {
  int width = 1;
  int height = 1;
};

// A camera and a viewport, worked out for one frame.
struct View {
  // An eye is never nearer than 8 to a surface, and this clears that at the widest field of view.
  static constexpr float kNear = 0.75F;  // in player units

  View() = default;
  // `world_size` is in the camera's units. Views of one scene in different units agree on depth.
  View(const client::Camera& camera, Viewport viewport, float world_size = kWorldSize);

  float depth_of(Vec3 point) const { return glm::dot(point - eye, forward); }
  // False only if the whole box is out of sight.
  bool may_see(Vec3 min, Vec3 max) const;
  // Where a point appears, as fractions of the viewport from its top left corner. Nothing if it is
  // behind the camera or off the screen.
  std::optional<glm::vec2> project(Vec3 point) const;

  float nearest = kNear;  // the least depth that is drawn
  Vec3 eye{0};
  Vec3 right{0};
  Vec3 up{0};
  Vec3 forward{0};
  glm::vec2 half_size{1};  // of the picture, at a depth of one
  float pixel_size = 0;    // at a depth of one
  glm::mat4 from_eye{1};   // takes an offset from the eye to clip space
};

// Right, up and backward for someone who looks along `aim`.
glm::mat3 axes_of(Aim aim);

}  // namespace qek::render
