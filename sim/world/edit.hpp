#pragma once

#include <string_view>
#include <vector>

#include "sim/world/node.hpp"
#include "sim/world/work.hpp"

namespace qek {

enum class EditOp : uint8_t { carve, build, paint };

struct RegionEdit {
  static constexpr std::string_view kName = "region";
  EditOp op = EditOp::carve;
  Box box;
  uint8_t material = 0;     // to build or paint with
  Face face = Face::neg_x;  // to paint

  bool operator==(const RegionEdit&) const = default;
  static void list_fields(auto&& field) {
    field("op", &RegionEdit::op);
    field("box", &RegionEdit::box);
    field("material", &RegionEdit::material);
    field("face", &RegionEdit::face);
  }
};

struct PatchCube {
  Cube cube;
  Node node;

  bool operator==(const PatchCube&) const = default;
  static void list_fields(auto&& field) {
    field("cube", &PatchCube::cube);
    field("node", &PatchCube::node);
  }
};

// Aligned cubes and their new subtrees, applied in order. An undo, a paste or a slope becomes one,
// so the simulation needs no history and no clipboard.
struct Patch {
  static constexpr std::string_view kName = "patch";
  std::vector<PatchCube> cubes;

  bool operator==(const Patch&) const = default;
  static void list_fields(auto&& field) { field("cubes", &Patch::cubes); }
};

// These take well-formed edits (see is_well_formed), and their result counts only while `work`
// is not exceeded.
Node edited(const Node& world, const RegionEdit& edit, WorkBudget& work);
Node edited(const Node& world, const Patch& patch, WorkBudget& work);

// With no limit on the work, as scripts and tests need.
Node edited(const Node& world, const RegionEdit& edit);
Node edited(const Node& world, const Patch& patch);

bool is_well_formed(const RegionEdit& edit);
bool is_well_formed(const Patch& patch);

// The patch that turns one world into the other.
Patch patch_between(const Node& before, const Node& after);
// The same, for two subtrees that stand at `cube`.
Patch patch_between(const Node& before, const Node& after, const Cube& cube);

// The most nodes that applying this part of a patch takes, unless it cuts through a slope.
int64_t most_work_of(const PatchCube& part);

}  // namespace qek
