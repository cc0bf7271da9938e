#include "replay/edit_filter.hpp"

#include <algorithm>

#include "sim/world/split.hpp"
#include "sim/zones/splice.hpp"

namespace qek::replay {
namespace {

// Well past the depth of the editor's undo history.
constexpr size_t kRememberedSteps = 2048;

// A step's two worlds, narrowed down to the cube at hand.
struct StepInCube {
  const Node* before;
  const Node* after;
  const Node* filtered_world;
};

bool has_same_shape(const Node& a, const Node& b) {
  if (a.type() != b.type()) return false;
  return a.type() == NodeType::solid ||
         (a.type() == NodeType::deformed && a.corners() == b.corners());
}

Node with_cube_changed(Node world, const Cube& cube, const Node& before, const Node& after,
                       const std::vector<StepInCube>& steps) {
  const auto undone = std::find_if(steps.begin(), steps.end(),
                                   [&](const StepInCube& step) { return *step.before == after; });
  if (undone != steps.end()) {
    WorkBudget work = WorkBudget::unlimited();
    return edited(world, Patch{{{cube, subtree_at(*undone->filtered_world, cube, work)}}});
  }
  if (!has_same_shape(before, after)) return edited(world, Patch{{{cube, after}}});
  for (int face = 0; face < kFaceCount; ++face) {
    const uint8_t material = after.faces()[face];
    if (material == before.faces()[face]) continue;
    world = edited(world, RegionEdit{EditOp::paint, cube.box(), material, Face(face)});
  }
  return world;
}

// Does to `world` what turned `before` into `after`, and only where they differ.
Node with_difference(Node world, const Cube& cube, const Node& before, const Node& after,
                     std::vector<StepInCube> steps) {
  if (before == after) return world;
  std::erase_if(steps, [](const StepInCube& step) { return *step.before == *step.after; });
  if (differ_throughout(before, after)) {
    return with_cube_changed(std::move(world), cube, before, after, steps);
  }
  for (int i = 0; i < 8; ++i) {
    std::vector<StepInCube> inner = steps;
    for (StepInCube& step : inner) {
      step = {&part_of(*step.before, i), &part_of(*step.after, i), step.filtered_world};
    }
    world = with_difference(std::move(world), cube.child(i), part_of(before, i), part_of(after, i),
                            std::move(inner));
  }
  return world;
}

using Spawns = std::vector<SpawnPoint>;

Spawns with_difference(Spawns spawns, const Spawns& before, const Spawns& after) {
  const auto has = [](const Spawns& list, const SpawnPoint& spawn) {
    return std::find(list.begin(), list.end(), spawn) != list.end();
  };
  std::erase_if(spawns,
                [&](const SpawnPoint& old) { return has(before, old) && !has(after, old); });
  for (const SpawnPoint& spawn : after) {
    const bool is_new = !has(before, spawn) && !has(spawns, spawn);
    if (is_new && spawns.size() < kMaxSpawnPoints) spawns.push_back(spawn);
  }
  return spawns;
}

}  // namespace

void EditFilter::keep(uint64_t author, const MapChange& change, const Map& after) {
  std::deque<Step>& steps = steps_[author];
  const Step step{actual_.world, after.world, filtered_.world};
  if (!has_left_out_any_) {
    filtered_ = after;
  } else if (std::holds_alternative<Patch>(change)) {
    std::vector<StepInCube> whole;
    for (const Step& old : steps) whole.push_back({&old.before, &old.after, &old.filtered_before});
    filtered_.world =
        with_difference(filtered_.world, {}, step.before, step.after, std::move(whole));
  } else if (std::holds_alternative<SetSpawns>(change)) {
    const bool is_untouched = filtered_.spawns == actual_.spawns;
    filtered_.spawns = is_untouched
                           ? after.spawns
                           : with_difference(filtered_.spawns, actual_.spawns, after.spawns);
  } else if (std::holds_alternative<SpliceZones>(change)) {
    filtered_.zones = Zones(
        with_same_difference(filtered_.zones.list(), actual_.zones.list(), after.zones.list()));
  } else {
    // In the other world the same edit may be more work.
    WorkBudget work = WorkBudget::unlimited();
    apply_change(filtered_, change, work);
  }
  actual_ = after;
  if (step.before == step.after) return;
  steps.push_front(step);
  if (steps.size() > kRememberedSteps) steps.pop_back();
}

void EditFilter::leave_out(const Map& after) {
  actual_ = after;
  has_left_out_any_ = true;
}

void EditFilter::forget_old_steps() {
  for (auto& [author, steps] : steps_) {
    std::erase_if(steps, [](const Step& step) { return step.is_old; });
    for (Step& step : steps) step.is_old = true;
  }
}

}  // namespace qek::replay
