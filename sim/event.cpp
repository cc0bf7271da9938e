#include "sim/event.hpp"

namespace qek {

PlayerId subject_of(const Event& event) {
  return std::visit(
      [](const auto& happened) -> PlayerId {
        if constexpr (requires { happened.player; }) return happened.player;
        if constexpr (requires { happened.victim; }) return happened.victim;
        if constexpr (requires { happened.owner; }) return happened.owner;
        return kNobody;
      },
      event);
}

Vec3 place_of(const Event& event, Vec3 subject_position) {
  if (const auto* fired = std::get_if<Fired>(&event)) return fired->rocket.origin;
  if (const auto* exploded = std::get_if<Exploded>(&event)) return exploded->position;
  if (const auto* spawned = std::get_if<Spawned>(&event)) return spawned->at.position;
  if (const auto* teleported = std::get_if<Teleported>(&event)) return teleported->to.position;
  return subject_position;
}

bool is_predicted(std::string_view event_name) {
  return event_name == Fired::kName || event_name == Jumped::kName || event_name == Landed::kName ||
         event_name == Teleported::kName || event_name == Launched::kName ||
         event_name == RunMarked::kName;
}

bool is_predicted(const Event& event) {
  return std::visit([](const auto& happened) { return is_predicted(happened.kName); }, event);
}

bool is_jump_cut(const Event& event) {
  return std::holds_alternative<Spawned>(event) || std::holds_alternative<Displaced>(event) ||
         std::holds_alternative<Teleported>(event);
}

Aim aim_after(const Event& event, Aim aim) {
  if (const auto* spawned = std::get_if<Spawned>(&event)) return {.yaw = spawned->at.yaw};
  const auto* moved = std::get_if<Teleported>(&event);
  if (moved == nullptr || !moved->turns) return aim;
  return {moved->to.yaw, moved->cause == TeleportCause::restart ? int16_t{0} : aim.pitch};
}

}  // namespace qek
