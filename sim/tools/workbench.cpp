#include "sim/tools/workbench.hpp"

#include <algorithm>

#include "sim/tools/corners.hpp"
#include "sim/tools/ramp.hpp"
#include "sim/zones/splice.hpp"

namespace qek {
namespace {

Planned refused(std::string_view reason) { return {std::nullopt, reason}; }
Planned out_of_range() { return refused(describe(Refusal::malformed)); }

// Whole cells, and no further than a world's width.
bool is_cell_offset(IVec3 offset) {
  const auto fits = [](int part) {
    return part >= -kWorldSize && part <= kWorldSize && part % kCellSize == 0;
  };
  return fits(offset.x) && fits(offset.y) && fits(offset.z);
}

constexpr std::string_view kLeavesTheWorld = "that would leave the world";

struct Planner {
  const Workbench& bench;
  const Map& map;
  WorkBudget& work;

  Planned world_becomes(const Node& world) const {
    if (work.exceeded()) return refused(describe(Refusal::too_much_work));
    if (world == map.world) return {};
    return {patch_between(map.world, world)};
  }

  Planned spawns_become(std::vector<SpawnPoint> spawns) const {
    if (spawns == map.spawns) return {};
    return {SetSpawns{std::move(spawns)}};
  }

  Planned zones_become(const std::vector<Zone>& zones) const {
    if (zones == map.zones.list()) return {};
    return {splice_between(map.zones.list(), zones)};
  }

  // With nothing, if `with` is null.
  Planned zone_replaced(const Zone& zone, const Zone* with) const {
    const auto found = std::find(map.zones.begin(), map.zones.end(), zone);
    if (found == map.zones.end()) return refused("someone has changed that zone meanwhile");
    SpliceZones splice{static_cast<uint16_t>(found - map.zones.begin()), 1};
    if (with != nullptr) splice.added.push_back(*with);
    return {std::move(splice)};
  }

  Planned reoriented(const Box& box, const Orientation& orientation) const {
    return world_becomes(with_block(map.world, {map.world, box}, {box.min, orientation}, work));
  }

  // Sets the geometry in `box` down `offset` away, in `world`.
  Planned repeated(const Node& world, const Box& box, IVec3 offset) const {
    if (box.empty()) return {};
    if (!Cube{}.box().contains({box.min + offset, box.max + offset})) {
      return refused(kLeavesTheWorld);
    }
    const Placement placement{box.min + offset, {}, Air::is_ignored};
    return world_becomes(with_block(world, {map.world, box}, placement, work));
  }

  Planned reverted(const History& history, std::string_view if_empty) const {
    if (history.size() == 0) return refused(if_empty);
    History::Reverted result = history.reverted(map);
    work.visit(result.visited);  // never a reason to refuse, since it did only as much as fits
    if (result.map.zones != map.zones) return zones_become(result.map.zones.list());
    if (result.map.world == map.world) return spawns_become(std::move(result.map.spawns));
    return {patch_between(map.world, result.map.world)};
  }

  Planned operator()(const RegionEdit& edit) const {
    if (!is_well_formed(edit)) return out_of_range();
    RegionEdit clamped = edit;
    clamped.box = touched_cells(edit.box);
    if (clamped.box.empty()) return {};
    return {clamped};
  }

  Planned operator()(const PushCorners& push) const {
    constexpr int kAllColumns = 0xF;
    if (!Cube{IVec3(0), push.grid}.is_aligned() || push.columns == 0 ||
        push.columns > kAllColumns) {
      return out_of_range();
    }
    const std::optional<Node> world = with_corners_pushed(map.world, push, work);
    if (!world && !work.exceeded()) {
      return refused("that cube is made of smaller shapes; choose a finer grid");
    }
    return world_becomes(world.value_or(map.world));
  }

  Planned operator()(const BuildRamp& build) const {
    if (build.uphill > Face::pos_z || axis_of(build.uphill) == 1) return out_of_range();
    const Ramp ramp{touched_cells(build.box), build.uphill, all_faces(build.material)};
    if (ramp.box.empty()) return {};
    if (ramp.rise() > ramp.run()) return refused("a ramp cannot be higher than it is long");
    return world_becomes(with_ramp(map.world, ramp, work));
  }

  Planned operator()(const Pull& pull) const {
    if (pull.face > Face::pos_z) return out_of_range();
    const Box layer = touched_cells(pull.layer);
    return repeated(map.world, layer, normal_of(pull.face) * layer.size());
  }

  Planned operator()(const Slide& slide) const {
    if (!is_cell_offset(slide.offset)) return out_of_range();
    const Box box = touched_cells(slide.box);
    return repeated(edited(map.world, RegionEdit{EditOp::carve, box}, work), box, slide.offset);
  }

  Planned operator()(const PaintAll& paint) const {
    Node world = map.world;
    for (int face = 0; face < kFaceCount; ++face) {
      world = edited(world, RegionEdit{EditOp::paint, paint.box, paint.material, Face(face)}, work);
    }
    return world_becomes(world);
  }

  Planned operator()(const Copy& copy) const {
    const Box box = touched_cells(copy.box);
    if (box.empty()) return out_of_range();
    cropped({map.world, box}, work);  // only to count what commit will cost
    return {};
  }

  Planned operator()(const Paste& paste) const {
    if (!is_cell_offset(paste.min)) return out_of_range();
    if (!bench.clipboard()) return refused("nothing has been copied");
    return world_becomes(with_block(map.world, *bench.clipboard(), placement_of(paste), work));
  }

  Planned operator()(const Rotate& rotate) const {
    const Box box = touched_cells(rotate.box);
    if (box.size().x != box.size().z) return refused("only a box that is square from above turns");
    return reoriented(box, Orientation{}.turned(rotate.quarter_turns));
  }

  Planned operator()(const Mirror& mirror) const {
    if (mirror.axis > 2) return out_of_range();
    return reoriented(touched_cells(mirror.box), Orientation{}.mirrored(mirror.axis));
  }

  Planned operator()(const Undo& /*undo*/) const {
    return reverted(bench.undo_history(), "nothing to undo");
  }

  Planned operator()(const Redo& /*redo*/) const {
    return reverted(bench.redo_history(), "nothing to redo");
  }

  Planned operator()(const AddSpawn& add) const {
    if (!is_in_world(add.spawn.position)) return out_of_range();
    std::vector<SpawnPoint> spawns = spawns_away_from(add.spawn.position);
    if (spawns.size() >= kMaxSpawnPoints) return refused("a map holds at most 256 spawn points");
    spawns.push_back(add.spawn);
    return spawns_become(std::move(spawns));
  }

  Planned operator()(const RemoveSpawn& remove) const {
    return spawns_become(spawns_away_from(remove.position));
  }

  Planned operator()(const AddZone& add) const {
    if (map.zones.size() >= kMaxZones) return refused("a map holds at most 1,024 zones and signs");
    if (!is_well_formed(add.zone)) return out_of_range();
    return {SpliceZones{static_cast<uint16_t>(map.zones.size()), 0, {add.zone}}};
  }

  Planned operator()(const ReplaceZone& replace) const {
    if (!is_well_formed(replace.with)) return out_of_range();
    return replace.zone == replace.with ? Planned{} : zone_replaced(replace.zone, &replace.with);
  }

  Planned operator()(const RemoveZone& remove) const { return zone_replaced(remove.zone, nullptr); }

  std::vector<SpawnPoint> spawns_away_from(Vec3 position) const {
    std::vector<SpawnPoint> spawns = map.spawns;
    std::erase_if(spawns, [&](const SpawnPoint& spawn) { return spawn.position == position; });
    return spawns;
  }
};

// Moves the step that was just reverted onto the other stack, or only the part that was.
void move_step(History& from, History& to, const Map& before, const Map& after) {
  if (from.reverted(before).is_whole) from.pop();
  to.push(before, after);
}

}  // namespace

Planned Workbench::plan(const EditRequest& request, const Map& map, WorkBudget& work) const {
  return std::visit(Planner{*this, map, work}, request);
}

void Workbench::commit(const EditRequest& request, const Map& before, const Map& after) {
  if (const auto* copy = std::get_if<Copy>(&request)) {
    WorkBudget work;
    clipboard_ = cropped({before.world, touched_cells(copy->box)}, work);
  } else if (std::holds_alternative<Undo>(request)) {
    move_step(undo_, redo_, before, after);
  } else if (std::holds_alternative<Redo>(request)) {
    move_step(redo_, undo_, before, after);
  } else if (before != after) {
    undo_.push(before, after);
    redo_ = {};
  }
}

void Workbench::commit_rollback(uint64_t id) {
  undo_.push_rollback(id);
  redo_ = {};
}

void Workbench::commit_rollback_undone(uint64_t id) {
  if (undo_.newest_rollback() != id) return;
  undo_.pop();
  redo_.push_rollback(id);
}

void Workbench::commit_rollback_redone(uint64_t id) {
  if (redo_.newest_rollback() != id) return;
  redo_.pop();
  undo_.push_rollback(id);
}

void Workbench::forget_history() {
  undo_ = {};
  redo_ = {};
}

size_t Workbench::bytes() const {
  return undo_.bytes() + redo_.bytes() + (clipboard_ ? clipboard_->world.cmap_bytes() : 0);
}

Placement placement_of(const Paste& paste) {
  const Orientation start = paste.mirrored ? Orientation{}.mirrored(0) : Orientation{};
  return {paste.min, start.turned(paste.quarter_turns)};
}

}  // namespace qek
