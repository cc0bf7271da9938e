#include "frontends/web/scene/name_tags.hpp"

#include "sim/world/ray.hpp"

namespace qek::web {
namespace {

constexpr float kTagAboveEye = 18;

}  // namespace

void NameTags::show(const client::Scene& scene, render::Viewport viewport) {
  const render::View view(scene.camera, viewport);
  const bool showed_any = !numbers_.empty();
  numbers_.clear();
  const auto add = [&](int id, const client::ScenePlayer& player) {
    const Vec3 eye = player.eye(scene.rules.scale);
    const std::optional<glm::vec2> place =
        view.project(eye + kUp * (kTagAboveEye * scene.rules.scale));
    if (!place || !can_see(scene.collider(), view.eye, eye)) return;
    const glm::ivec2 steps(*place * kTagSteps + 0.5F);
    numbers_.insert(numbers_.end(), {id, steps.x, steps.y});
  };
  for (const client::ScenePlayer& player : scene.players) {
    if (player.id != scene.eyes_of) add(player.id, player);
  }
  for (const client::SceneGhost& ghost : scene.ghosts) add(-1 - ghost.slot, ghost.figure);
  if (showed_any || !numbers_.empty()) kTags.lend(numbers_);
}

}  // namespace qek::web
