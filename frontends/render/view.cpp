#include "frontends/render/view.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "frontends/render/trigonometry.hpp"

namespace qek::render {

View::View(const client::Camera& camera, Viewport viewport, float world_size)
    : nearest(kNear * camera.scale), eye(camera.eye) {
  const glm::mat3 axes = axes_of(camera.aim);
  right = axes[0];
  up = axes[1];
  forward = -axes[2];
  const auto height = static_cast<float>(std::max(viewport.height, 1));
  const float aspect = static_cast<float>(std::max(viewport.width, 1)) / height;
  const float fov = glm::radians(camera.fov_degrees);
  // An upright screen would otherwise show only a slit of the world.
  const float zoom = std::sqrt(std::min(aspect, 1.0F));
  half_size = glm::vec2(aspect, 1) * (sine_of(fov / 2) / cosine_of(fov / 2) / zoom);
  pixel_size = 2 * half_size.y / height;
  const glm::vec2 corner = half_size * nearest;
  from_eye = glm::frustum(-corner.x, corner.x, -corner.y, corner.y, nearest, 4 * world_size) *
             glm::mat4(glm::transpose(axes));
}

bool View::may_see(Vec3 min, Vec3 max) const {
  const Vec3 centre = (min + max) / 2.0F - eye;
  const Vec3 reach = (max - min) / 2.0F;
  const auto reaches = [&](Vec3 inward) {
    return glm::dot(centre, inward) + glm::dot(reach, glm::abs(inward)) >= 0;
  };
  return reaches(forward * half_size.x + right) && reaches(forward * half_size.x - right) &&
         reaches(forward * half_size.y + up) && reaches(forward * half_size.y - up);
}

std::optional<glm::vec2> View::project(Vec3 point) const {
  const glm::vec4 clip = from_eye * glm::vec4(point - eye, 1);
  if (clip.w < nearest || std::abs(clip.x) > clip.w || std::abs(clip.y) > clip.w) return {};
  return glm::vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
}

glm::mat3 axes_of(Aim aim) {
  const Vec3 forward = view_dir(aim);
  const Vec3 right = right_dir(aim.yaw);
  return {right, glm::cross(right, forward), -forward};
}

}  // namespace qek::render
