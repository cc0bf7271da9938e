#include <algorithm>
#include <bit>
#include <cmath>

#include "schemas/map_script.hpp"
#include "schemas/map_text.hpp"
#include "schemas/script_line.hpp"
#include "sim/aim.hpp"
#include "sim/world/query.hpp"

namespace qek {
namespace {

// Of a world that is not empty.
PlacedNode first_leaf(const Node& world) {
  PlacedNode first{&world};
  while (first.node->is_subdivided()) {
    const int index = std::countr_zero(first.node->occupied_children());
    first = {&first.node->child(index), first.cube.child(index)};
  }
  return first;
}

// Shortens `ahead`, at its `side`, until it holds nothing but cubes like `leaf`.
void stop_at_other_cubes(const Node& node, const Cube& cube, const Node& leaf, Face side,
                         Box& ahead) {
  if (node == leaf || !ahead.overlaps(cube.box())) return;
  const int axis = axis_of(side);
  if (node.is_subdivided()) {
    for (int i = 0; i < 8; ++i) {
      const int index = is_positive(side) ? i : 7 - i;  // nearer children first
      stop_at_other_cubes(node.child(index), cube.child(index), leaf, side, ahead);
    }
  } else if (is_positive(side)) {
    ahead.max[axis] = std::max(ahead.min[axis], cube.min[axis]);
  } else {
    ahead.min[axis] = std::min(ahead.max[axis], cube.box().max[axis]);
  }
}

// Grows a solid leaf's box each way, as far as the world is made of the same.
Box grown_box(const Node& world, const Node& leaf, Box box) {
  for (const Face side :
       {Face::pos_x, Face::neg_x, Face::pos_z, Face::neg_z, Face::pos_y, Face::neg_y}) {
    const int axis = axis_of(side);
    Box ahead = box;
    ahead.min[axis] = is_positive(side) ? box.max[axis] : 0;
    ahead.max[axis] = is_positive(side) ? kWorldSize : box.min[axis];
    stop_at_other_cubes(world, {}, leaf, side, ahead);
    box = {glm::min(box.min, ahead.min), glm::max(box.max, ahead.max)};
  }
  return box;
}

template <class Vector>
std::string point_words(Vector point) {
  return concat(point.x, ' ', point.y, ' ', point.z);
}

std::string box_words(const Box& box) {
  return concat(point_words(box.min), "  ", point_words(box.max));
}

template <class Array>
std::string number_words(const Array& numbers) {
  std::string words;
  for (const auto number : numbers) words += concat(words.empty() ? "" : " ", number);
  return words;
}

std::string material_words(const Faces& faces) {
  return faces == all_faces(faces[0]) ? concat(faces[0]) : number_words(faces);
}

std::string region_line(const RegionEdit& edit) {
  const std::string box = box_words(edit.box);
  if (edit.op == EditOp::carve) return concat("carve ", box);
  if (edit.op == EditOp::build) return concat("build ", box, "  ", edit.material);
  return concat("paint ", box, "  ", kFaceNames[static_cast<int>(edit.face)], ' ', edit.material);
}

std::string patch_words(const Patch& patch) {
  Box bounds = patch.cubes.empty() ? Box() : patch.cubes[0].cube.box();
  for (const PatchCube& part : patch.cubes) {
    bounds = {glm::min(bounds.min, part.cube.min), glm::max(bounds.max, part.cube.box().max)};
  }
  return concat("patch ", box_words(bounds));
}

// The fewest decimals that read back as the same yaw. Three always do.
float yaw_degrees(uint16_t yaw) {
  const double exact = yaw * 360.0 / kFullTurn;
  for (double scale = 1;; scale *= 10) {
    const double rounded = std::round(exact * scale) / scale;
    if (std::lround(rounded * kFullTurn / 360) == yaw) return static_cast<float>(rounded);
  }
}

}  // namespace

std::string write_map_script(const Map& map) {
  std::string builds;
  std::string slopes;
  for (Node unwritten = map.world; !unwritten.is_empty();) {
    const auto [leaf, cube] = first_leaf(unwritten);
    Box box = cube.box();
    if (leaf->type() == NodeType::solid) {
      box = grown_box(unwritten, *leaf, box);
      builds += concat("build ", box_words(box), "  ", material_words(leaf->faces()), '\n');
    } else {
      slopes += concat("deformed ", point_words(cube.min), ' ', cube.size, "  ",
                       number_words(leaf->corners()), "  ", material_words(leaf->faces()), '\n');
    }
    unwritten = edited(unwritten, RegionEdit{EditOp::carve, box});
  }
  return write_map_settings(map) + builds + slopes;
}

std::string write_map_settings(const Map& map) {
  const auto& [world, spawns, rules, bots, bot_skill, title, zones] =
      map;  // so that none is forgotten
  std::string text;
  if (!title.empty()) text += describe(SetTitle{title}) + '\n';
  for (const RuleInfo& rule : kRules) {
    const float value = rules.*rule.member;
    if (value != rule.standard) text += concat("rule ", rule.name, ' ', value, '\n');
  }
  if (bots != Map().bots || bot_skill != Map().bot_skill) {
    text += describe(SetBots{bots, bot_skill}) + '\n';
  }
  for (const SpawnPoint& spawn : spawns) {
    text += concat("spawn ", point_words(spawn.position), ' ', yaw_degrees(spawn.yaw), '\n');
  }
  for (const Zone& zone : zones) text += script_line_of(zone) + '\n';
  return text;
}

std::string script_line_of(const Zone& zone) {
  std::string line(name_of(zone.kind));
  if (zone.has_box()) line += concat(' ', box_words(zone.box), zone.has_target() ? " " : "");
  if (zone.has_target()) line += concat(' ', point_words(zone.target));
  if (zone.turns) line += concat(' ', yaw_degrees(zone.yaw));
  if (!zone.text.empty()) line += concat(' ', tidy_map_text(zone.text));
  return line;
}

std::string describe(const MapChange& change) {
  return std::visit(
      Overloaded{
          [](const RegionEdit& edit) { return region_line(edit); },
          [](const Patch& patch) { return patch_words(patch); },
          [](const SetRule& set) { return concat("rule ", kRules[set.rule].name, ' ', set.value); },
          [](const SetBots& set) {
            if (set.skill == Map().bot_skill) return concat("bots ", set.count);
            return concat("bots ", set.count, ' ', kBotSkillNames[set.skill]);
          },
          [](const SetTitle& set) { return concat("title ", tidy_map_text(set.title)); },
          [](const SpliceZones& splice) {
            if (splice.removed == 0 && splice.added.size() == 1)
              return script_line_of(splice.added[0]);
            return concat("zones: ", splice.removed, " removed, ", splice.added.size(), " added");
          },
          [](const SetSpawns& set) { return concat("spawns: ", set.spawns.size()); }},
      change);
}

}  // namespace qek
