#pragma once

#include "frontends/c/api/boundary.hpp"
#include "server/bots/squad.hpp"

// The caller's values as the simulation's. Each rejects what is out of range.
namespace qek::capi {

Aim read_aim(float yaw, float pitch);
Vec3 read_direction(qek_vec3 direction);  // gives it unit length
Vec3 read_place(qek_vec3 point, const char* name);
Command read_command(const qek_command& command);
RegionEdit read_edit(const qek_edit& edit);
bots::Skill read_skill(uint32_t skill);
std::string read_player_name(const char* name);
const Player& player_with_id(const State& state, uint32_t id);

// From -pi to pi.
inline float c_yaw(uint16_t yaw) { return to_radians(static_cast<int16_t>(yaw)); }

}  // namespace qek::capi
