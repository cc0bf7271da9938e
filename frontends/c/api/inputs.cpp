#include "frontends/c/api/inputs.hpp"

#include <cmath>

#include "schemas/speech.hpp"

namespace qek::capi {
namespace {

static_assert(QEK_BUTTON_FORWARD == button::kForward && QEK_BUTTON_BACK == button::kBack &&
              QEK_BUTTON_LEFT == button::kLeft && QEK_BUTTON_RIGHT == button::kRight &&
              QEK_BUTTON_JUMP == button::kJump && QEK_BUTTON_FIRE == button::kFire &&
              QEK_BUTTON_EDITING == button::kEditing && QEK_BUTTON_CROUCH == button::kCrouch &&
              QEK_BUTTON_SPRINT == button::kSprint && QEK_BUTTON_RESTART == button::kRestart);
static_assert(EditOp{QEK_EDIT_CARVE} == EditOp::carve && EditOp{QEK_EDIT_PAINT} == EditOp::paint);
static_assert(bots::Skill{QEK_SKILL_EASY} == bots::Skill::easy &&
              bots::Skill{QEK_SKILL_HARD} == bots::Skill::hard);
static_assert(QEK_TICKS_PER_SECOND == kTicksPerSecond && QEK_MAX_PLAYERS == PlayerId(-1));

constexpr uint32_t kAllButtons = 2 * QEK_BUTTON_RESTART - 1;

}  // namespace

Aim read_aim(float yaw, float pitch) {
  if (!std::isfinite(yaw) || !std::isfinite(pitch)) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the yaw or the pitch is not finite");
  }
  return aim_from_radians(yaw, pitch);
}

Vec3 read_direction(qek_vec3 direction) {
  const glm::dvec3 wide = read_vector(direction, "direction");  // a float's square may overflow
  const double length = glm::length(wide);
  if (length == 0) reject(QEK_ERROR_BAD_ARGUMENT, "the direction has no length");
  return wide / length;
}

Vec3 read_place(qek_vec3 point, const char* name) {
  const Vec3 place = read_vector(point, name);
  if (!is_in_world(place)) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the ", name, " is outside the world, which is from 0 to ",
           kWorldSize);
  }
  return place;
}

Command read_command(const qek_command& command) {
  return {read_aim(command.yaw, command.pitch),
          static_cast<uint16_t>(at_most(command.buttons, kAllButtons, "buttons"))};
}

RegionEdit read_edit(const qek_edit& edit) {
  const auto corner = [](const int32_t* at) {
    return glm::clamp(IVec3(at[0], at[1], at[2]), 0, kWorldSize);
  };
  const RegionEdit read{
      .op = static_cast<EditOp>(at_most(edit.operation, QEK_EDIT_PAINT, "operation")),
      .box = {corner(edit.min), corner(edit.max)},
      .material = static_cast<uint8_t>(at_most(edit.material, kMaterialCount - 1, "material")),
      .face = static_cast<Face>(at_most(edit.face, kFaceCount - 1, "face"))};
  if (read.box.empty()) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the box holds none of the world; `min` must be below `max`");
  }
  return read;
}

bots::Skill read_skill(uint32_t skill) {
  return static_cast<bots::Skill>(at_most(skill, QEK_SKILL_HARD, "skill"));
}

std::string read_player_name(const char* name) {
  const std::string_view text = read_text(name, "name");
  std::string read = fitted(text, kMaxNameCharacters);
  if (read.empty() || is_too_long(text, kMaxNameCharacters)) {
    reject(QEK_ERROR_BAD_ARGUMENT, "a name has from 1 to ", kMaxNameCharacters,
           " characters, unlike ", in_quotes(text));
  }
  return read;
}

const Player& player_with_id(const State& state, uint32_t id) {
  const Player* player = id <= QEK_MAX_PLAYERS ? state.find_player(id) : nullptr;
  if (player == nullptr) reject(QEK_ERROR_BAD_ARGUMENT, "there is no player ", id);
  return *player;
}

}  // namespace qek::capi

using namespace qek::capi;

qek_error* qek_direction(float yaw, float pitch, qek_vec3* direction) {
  return guarded(
      [&] { required(direction, "direction") = c_vector(view_dir(read_aim(yaw, pitch))); });
}

qek_error* qek_aim_along(const qek_vec3* direction, float* yaw, float* pitch) {
  return guarded([&] {
    required(pitch, "pitch");
    const qek::Aim aim = qek::aim_along(read_direction(required(direction, "direction")));
    required(yaw, "yaw") = c_yaw(aim.yaw);
    *pitch = qek::to_radians(aim.pitch);
  });
}
