#include "limits.hpp"

#include <cmath>
#include <limits>

#include "ground.hpp"
#include "tests/support/take.hpp"

namespace qek::rough {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
const Node kStone = Node::solid(all_faces(1));

Node checkered(int levels) {
  Node node = Node::subdivided({kStone, {}, {}, kStone, {}, kStone, kStone, {}});
  for (; levels > 1; --levels)
    node = Node::subdivided({node, node, node, node, node, node, node, node});
  return node;
}

int64_t work_of(const Node& world, const auto& edit) {
  WorkBudget work = WorkBudget::unlimited();
  edited(world, edit, work);
  return work.visited;
}

// Costs exactly `work`, in every way that a patch can, and leaves only a cube of `material`.
Patch patch_costing(int64_t work, uint8_t material) {
  const Cube place{IVec3(512), 128};
  Patch patch{{{place, Node::deformed({0, 40, 0, 90, 0, -70, -20, -30}, {})},
               {{place.min + IVec3(32, 64, 32), kCellSize}, kStone}}};
  // Each filler costs less than the one before, and the last costs 1.
  for (const PatchCube& filler :
       {PatchCube{place, checkered(4)}, {place, checkered(2)}, {Cube{}, {}}}) {
    const int64_t each = work_of({}, Patch{{filler}});
    patch.cubes.insert(patch.cubes.end(), (work - 1 - work_of({}, patch)) / each, filler);
  }
  patch.cubes.push_back({Cube{}, Node::solid(all_faces(material))});
  return patch;
}

void add_work_limits(std::vector<MapChange>& changes) {
  const Patch clear{{{Cube{}, {}}}};
  for (const int excess : {0, 1}) {
    changes.insert(changes.end(), {patch_costing(kMaxLiveEditNodes + excess, 2), clear});
  }
  // A sheet one cell thick, grown a row at a time until it is too much.
  RegionEdit sheet{EditOp::build, {{2, 2, 2}, {402, 4, 4}}};
  while (work_of({}, sheet) <= kMaxLiveEditNodes) sheet.box.max.z += kCellSize;
  changes.emplace_back(sheet);
  sheet.box.max.z -= kCellSize;
  // Building inside what is already built costs next to nothing, however ragged the box.
  const RegionEdit all{EditOp::build, Cube{}.box()};
  const RegionEdit ragged{EditOp::build, {IVec3(2), IVec3(kWorldSize - 2)}};
  changes.insert(changes.end(), {sheet, all, ragged, clear});
}

void add_patch_limits(std::vector<MapChange>& changes) {
  for (const int size : {-2, 0, 1, 2, 3, 6, 2 * kWorldSize, kWorldSize}) {
    changes.emplace_back(Patch{{{{IVec3(0), size}, Node::solid(all_faces(size & 7))}}});
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (const int coordinate : {-4, 2, kWorldSize - 4, kWorldSize}) {
      Cube cube{IVec3(64), 4};
      cube.min[axis] = coordinate;
      changes.emplace_back(Patch{{{cube, {}}}});
    }
  }
  // The first is as fine as can be. In the second, one bad cube refuses the whole patch.
  changes.emplace_back(Patch{{{{IVec3(8), 8}, checkered(2)}}});
  changes.emplace_back(Patch{{{{IVec3(32), 8}, {}}, {{IVec3(20), 8}, {}}}});
}

void add_region_limits(std::vector<MapChange>& changes) {
  constexpr int kMost = std::numeric_limits<int>::max();
  const Box box{IVec3(128), IVec3(160)};
  changes.insert(changes.end(), {RegionEdit{EditOp(3), box, 4},
                                 RegionEdit{EditOp::carve, box, 4, Face(kFaceCount)},
                                 RegionEdit{EditOp::paint, box, 255, Face::pos_z},
                                 RegionEdit{EditOp::carve, {IVec3(201), IVec3(201)}},
                                 RegionEdit{EditOp::carve, {box.max, box.min}},
                                 RegionEdit{EditOp::carve, {IVec3(1021), IVec3(kMost)}},
                                 RegionEdit{EditOp::carve, {IVec3(-kMost), IVec3(3)}},
                                 RegionEdit{EditOp::carve, {IVec3(-kMost), IVec3(kMost)}}});
}

void add_spawn_limits(std::vector<MapChange>& changes) {
  for (const int excess : {1, 0}) {
    changes.emplace_back(SetSpawns{std::vector<SpawnPoint>(kMaxSpawnPoints + excess)});
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (const float coordinate : {-0.001F, 0.0F, 1024.0F, 1024.001F, kNan}) {
      SpawnPoint spawn{Vec3(100)};
      spawn.position[axis] = coordinate;
      changes.emplace_back(SetSpawns{{{Vec3(50)}, spawn}});
    }
  }
}

void add_rule_limits(std::vector<MapChange>& changes) {
  for (size_t index = 0; index < kRules.size(); ++index) {
    const RuleInfo& rule = kRules[index];
    for (const float value :
         {std::nextafter(rule.min, -1.0F), std::nextafter(rule.max, 1e9F), kNan}) {
      changes.emplace_back(SetRule{static_cast<uint8_t>(index), value});
    }
  }
  changes.emplace_back(SetRule{255, 1});
}

}  // namespace

Bytes record_limits() {
  std::vector<MapChange> changes;
  add_work_limits(changes);
  add_patch_limits(changes);
  add_region_limits(changes);
  add_spawn_limits(changes);
  add_rule_limits(changes);
  test::Take take({.map_name = "limits"}, "corpus");
  for (const MapChange& change : changes) take.play({ChangeMap{kNobody, change}});
  take.play({LoadMap{"crowded", {.bots = kMaxMapBots}}});
  return take.file();
}

}  // namespace qek::rough
