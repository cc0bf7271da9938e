#include "frontends/client/scene/own_aim.hpp"

namespace qek::client {

Aim aim_after_own_events(const Scene& scene, PlayerId player, Aim held) {
  Aim aim = held;
  for (const SceneEvent& happened : scene.events) {
    if (subject_of(happened.event) != player) continue;
    const auto* moved = std::get_if<Teleported>(&happened.event);
    // The view was turned for a savepoint when it was asked for, and the mouse has moved on since.
    if (moved != nullptr && moved->cause == TeleportCause::practice) continue;
    // Whoever is put back where they stood, as after an upload, keeps their view too.
    const bool is_put_back = std::holds_alternative<Displaced>(happened.event);
    aim = is_put_back ? held : aim_after(happened.event, aim);
  }
  return aim;
}

}  // namespace qek::client
