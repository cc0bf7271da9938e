#include "frontends/swarm/script.hpp"

#include <limits>

#include "sim/world/query.hpp"

namespace qek::swarm {
namespace {

constexpr double kSecondsBetweenTurns = 0.7;

// Each editor has a plot of its own, high in the sky, so the map's size levels off.
constexpr int kPlotGrid = 8;
constexpr int kPlotCells = 4;  // along each axis
constexpr int kPlotSize = kPlotGrid * kPlotCells;
constexpr int kPlotsPerRow = 16;
constexpr int kEditsPerUndo = 10;

}  // namespace

Command Script::play(client::Client& client, double seconds) {
  seconds_to_turn_ -= seconds;
  if (seconds_to_turn_ <= 0) wander();
  switch (kind_) {
    case ScriptKind::fight: return fight(client);
    case ScriptKind::rocket_jump: return rocket_jump(client.self());
    case ScriptKind::edit: return edit(client, seconds);
  }
  return {};
}

void Script::wander() {
  constexpr std::array<uint16_t, 5> kExtraButtons{0, button::kLeft, button::kRight, button::kJump,
                                                  button::kCrouch};
  seconds_to_turn_ = kSecondsBetweenTurns;
  wandering_.aim.yaw = static_cast<uint16_t>(any_below(kFullTurn));
  wandering_.buttons = button::kForward | kExtraButtons[any_below(kExtraButtons.size())];
}

// Runs at the nearest player, and fires at their feet.
Command Script::fight(client::Client& client) {
  Command command = wandering_;
  command.buttons |= button::kFire;
  client.fill_scene(scene_);
  float nearest = std::numeric_limits<float>::max();
  std::optional<Vec3> toward_target;
  for (const client::ScenePlayer& other : scene_.players) {
    const Vec3 offset = other.position - scene_.camera.eye;
    if (other.id == client.id() || other.editing || dot(offset, offset) >= nearest) continue;
    nearest = dot(offset, offset);
    toward_target = offset;
  }
  if (toward_target) command.aim = aim_along(*toward_target);
  return command;
}

// Runs about, and jumps off a rocket whenever one is ready and the ground is underfoot.
Command Script::rocket_jump(const Player& self) {
  Command command = wandering_;
  if (self.body.on_ground && self.is_loaded()) {
    command.aim.pitch = -kQuarterTurn;
    command.buttons |= button::kJump | button::kFire;
  }
  return command;
}

Command Script::edit(client::Client& client, double seconds) {
  for (edits_due_ += seconds * edits_per_second_; edits_due_ >= 1; --edits_due_) {
    client.edit(next_edit(client));
    ++edits_;
  }
  return {wandering_.aim, button::kForward | button::kEditing};
}

// It builds where there is air and carves where there is not, so that each edit changes the map.
EditRequest Script::next_edit(const client::Client& client) {
  if (any_below(kEditsPerUndo) == 0) return Undo{};
  const IVec3 plot(client.id() % kPlotsPerRow, 0, client.id() / kPlotsPerRow);
  const IVec3 cell{any_below(kPlotCells), any_below(kPlotCells), any_below(kPlotCells)};
  const IVec3 min = IVec3(kWorldSize - kPlotSize) - plot * kPlotSize + cell * kPlotGrid;
  const bool is_air = leaf_at(client.map().world, min).node->is_empty();
  return RegionEdit{.op = is_air ? EditOp::build : EditOp::carve,
                    .box = {min, min + kPlotGrid},
                    .material = static_cast<uint8_t>(any_below(kMaterialCount))};
}

}  // namespace qek::swarm
