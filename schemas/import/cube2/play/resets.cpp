#include "schemas/import/cube2/play/resets.hpp"

#include <algorithm>
#include <tuple>

namespace qek::importer {
namespace {

enum class Danger : uint8_t { solid, deadly, mixed };

// Adds the largest cubes under `place` that hold only death and solid. A node that is all deadly is
// left for its parent to add.
Danger gather_deadly(const Ogz& ogz, const OgzPlace& place, const Box& kept,
                     std::vector<Box>& boxes) {
  const OgzNode& node = ogz[place];
  if (!kept.overlaps(place.cube.box())) return Danger::solid;
  if (node.type == NodeType::solid && !node.is_noclip && !node.is_deadly) return Danger::solid;
  if (node.type != NodeType::subdivided) return node.is_deadly ? Danger::deadly : Danger::mixed;
  std::array<Danger, 8> children{};
  for (int i = 0; i < 8; ++i) children[i] = gather_deadly(ogz, ogz.child(place, i), kept, boxes);
  const Danger worst = *std::max_element(children.begin(), children.end());
  for (int i = 0; i < 8 && worst == Danger::mixed; ++i) {
    if (children[i] == Danger::deadly)
      boxes.push_back(place.cube.child(i).box().intersection(kept));
  }
  return worst;
}

// Joins the boxes that continue one another along an axis.
void join_along(std::vector<Box>& boxes, int axis) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  const auto row_of = [&](const Box& box) {
    return std::tuple(box.min[u], box.max[u], box.min[v], box.max[v]);
  };
  std::sort(boxes.begin(), boxes.end(), [&](const Box& a, const Box& b) {
    return std::pair(row_of(a), a.min[axis]) < std::pair(row_of(b), b.min[axis]);
  });
  std::vector<Box> joined;
  for (const Box& box : boxes) {
    if (!joined.empty() && row_of(joined.back()) == row_of(box) &&
        joined.back().max[axis] == box.min[axis]) {
      joined.back().max[axis] = box.max[axis];
    } else {
      joined.push_back(box);
    }
  }
  boxes = std::move(joined);
}

// Mappers fill a pit's walls with death too, where it can do nothing.
bool is_all_solid(const Ogz& ogz, const Box& box) {
  bool is_solid = true;
  ogz.for_each_leaf(box, [&](const OgzPlace& leaf) {
    is_solid = is_solid && ogz[leaf].type == NodeType::solid && !ogz[leaf].is_noclip;
  });
  return is_solid;
}

}  // namespace

std::vector<Box> deadly_boxes(const Ogz& ogz, const Frame& frame) {
  std::vector<Box> boxes;
  if (gather_deadly(ogz, ogz.root(), frame.kept, boxes) == Danger::deadly) {
    boxes.push_back(ogz.root().cube.box().intersection(frame.kept));
  }
  for (const int axis : {0, 2, 1, 0, 2, 1}) join_along(boxes, axis);
  std::erase_if(boxes, [&](const Box& box) { return is_all_solid(ogz, box); });
  for (Box& box : boxes) box = frame.to_world(box);
  const auto volume = [](const Box& box) { return box.size().x * box.size().y * box.size().z; };
  std::stable_sort(boxes.begin(), boxes.end(),
                   [&](const Box& a, const Box& b) { return volume(a) > volume(b); });
  return boxes;
}

std::optional<Box> box_over_the_void(const Node& world) {
  constexpr int kFloor = static_cast<int>(kFloorHeight);
  const Box layer{{0, kFloor, 0}, {kWorldSize, kFloor + 1, kWorldSize}};
  int covered = 0;
  for_each_leaf(world, layer, [&](const Node& leaf, const Cube& cube) {
    if (leaf.type() == NodeType::solid) covered += cube.size * cube.size;
  });
  return covered < kWorldSize * kWorldSize ? std::optional(layer) : std::nullopt;
}

}  // namespace qek::importer
