#include "schemas/import/tidy_world.hpp"

#include <algorithm>

#include "sim/map.hpp"
#include "sim/world/split.hpp"

namespace qek::importer {
namespace {

constexpr uint8_t kHidden = UINT8_MAX;  // a material that agrees with any other

// For each face, the node of the same size beyond it, or a larger leaf.
using Neighbours = std::array<const Node*, kFaceCount>;

bool is_on_side(int child, Face side) {
  return ((child >> axis_of(side) & 1) == 1) == is_positive(side);
}

bool fills_side(const Node& node, Face side) {
  if (!node.is_subdivided()) return node.type() == NodeType::solid;
  for (int child = 0; child < 8; ++child) {
    if (is_on_side(child, side) && !fills_side(node.child(child), side)) return false;
  }
  return true;
}

std::optional<Faces> common_faces(const Node::Children& children) {
  Faces common = all_faces(kHidden);
  for (const Node& child : children) {
    if (child.type() != NodeType::solid) return std::nullopt;
    const Faces faces = child.faces();
    for (int face = 0; face < kFaceCount; ++face) {
      if (faces[face] == kHidden) continue;
      if (common[face] != kHidden && common[face] != faces[face]) return std::nullopt;
      common[face] = faces[face];
    }
  }
  return common;
}

Node with_hidden_faces_joined(const Node& node, const Neighbours& around) {
  if (node.type() == NodeType::solid) {
    Faces faces = node.faces();
    for (int face = 0; face < kFaceCount; ++face) {
      if (fills_side(*around[face], opposite(Face(face)))) faces[face] = kHidden;
    }
    return Node::solid(faces);
  }
  if (!node.is_subdivided()) return node;
  Node::Children children;
  for (int child = 0; child < 8; ++child) {
    if (node.child(child).is_empty()) continue;
    Neighbours beside{};
    for (int face = 0; face < kFaceCount; ++face) {
      const Node& parent = is_on_side(child, Face(face)) ? *around[face] : node;
      beside[face] = &part_of(parent, child ^ 1 << axis_of(Face(face)));
    }
    children[child] = with_hidden_faces_joined(node.child(child), beside);
  }
  const std::optional<Faces> common = common_faces(children);
  return common ? Node::solid(*common) : Node::subdivided(std::move(children));
}

// A hidden face takes after one that shows, for whoever carves their way to it.
Node with_hidden_faces_painted(const Node& node) {
  if (node.type() == NodeType::solid) {
    Faces faces = node.faces();
    const uint8_t shown = *std::min_element(faces.begin(), faces.end());
    std::replace(faces.begin(), faces.end(), kHidden, shown == kHidden ? uint8_t{0} : shown);
    return Node::solid(faces);
  }
  if (!node.is_subdivided()) return node;
  Node::Children children;
  for (int i = 0; i < 8; ++i) children[i] = with_hidden_faces_painted(node.child(i));
  return Node::subdivided(std::move(children));
}

}  // namespace

Result<> check_work(const WorkBudget& work) {
  if (!work.exceeded()) return {};
  return fail("the map is too detailed: building it takes more than the limit of ", work.limit,
              " cubes");
}

Result<Node> tidy_world(const Node& world, const WorkBudget& work) {
  if (const Result<> checked = check_work(work); !checked) return fail(checked.error());
  const Node outside;
  Neighbours around{};
  around.fill(&outside);
  Node tidy = with_hidden_faces_painted(with_hidden_faces_joined(world, around));
  if (tidy.cmap_bytes() > kMaxCmapBytes - kCmapHeaderBytes) {
    return fail(describe(Refusal::map_too_large), "; try a smaller scale or box");
  }
  return tidy;
}

}  // namespace qek::importer
