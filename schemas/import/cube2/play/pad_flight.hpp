#pragma once

#include "schemas/import/cube2/ogz.hpp"
#include "schemas/import/frame.hpp"
#include "schemas/import/ground.hpp"

// A pad's numbers suit Cube's gravity and drag, so this flies by those to find where it leads.
namespace qek::importer {

// In Cube's units, from a player's feet.
inline constexpr float kPadReach = 12;
inline constexpr float kTeleportReach = 16;
// Of teleports, and of pads. The other zones are for resets.
inline constexpr size_t kMostCarriers = 192;

// In Cube's units.
struct PadFlights {
  Vec3 pad{0};
  std::vector<Vec3> landings;  // on safe ground, the likeliest first
  // Where it throws a player into a teleport or another pad, or else straight up and down again.
  std::optional<Vec3> point_in_air;
  bool is_straight_up = false;
};

// For each pad in the frame. `collider` has its world, and `ground` what is known to be played on.
std::vector<PadFlights> fly_from_pads(const Ogz& ogz, const Frame& frame, Collider& collider,
                                      const Ground& ground);

// Whether Cube kills a player whose feet are here.
bool is_deadly_at(const Ogz& ogz, Vec3 feet);

}  // namespace qek::importer
