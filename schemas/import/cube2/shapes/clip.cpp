#include "schemas/import/cube2/shapes/clip.hpp"

namespace qek::importer {
namespace {

// In Cube's units, from a player's feet.
constexpr int kFootReach = 6;  // half a body, and half the way to the next spot
constexpr int kClipStep = 4;
constexpr int kDeepestClip = 16;

// Whether a player would have room over this part of a floor. The foot of a fence has none.
bool has_headroom(const Ogz& ogz, const Fills& fills, Box floor, int feet) {
  floor.max.y = feet + 2 * kClipStep;
  const Box above = layer_beyond(floor, Face::pos_y);
  bool has_room = !above.overlaps(ogz.root().cube.box());
  ogz.for_each_leaf(above, [&](const OgzPlace& other) {
    has_room = has_room || fills[other.index] == Fill::nothing;
  });
  return has_room;
}

// The clip in `top` and under it, down to the floor that it smooths.
void mark_down_from(const Ogz& ogz, const Box& top, std::vector<bool>& is_underfoot) {
  bool is_clip = true;
  for (Box layer = top; is_clip && layer.max.y > top.max.y - kDeepestClip;
       layer = layer_beyond(layer, Face::neg_y)) {
    is_clip = false;
    ogz.for_each_leaf(layer, [&](const OgzPlace& leaf) {
      if (!ogz[leaf].is_clip || ogz[leaf].type == NodeType::solid) return;
      is_underfoot[leaf.index] = is_clip = true;
    });
  }
}

}  // namespace

size_t remove_clip_fences(const Ogz& ogz, std::span<const Vec3> ground, Fills& fills) {
  std::vector<bool> is_underfoot(fills.size());
  for (const Vec3 spot : ground) {
    const IVec3 feet(glm::round(spot));
    const Box near{feet - IVec3(kFootReach, kClipStep, kFootReach),
                   feet + IVec3(kFootReach, 0, kFootReach)};
    ogz.for_each_leaf(near, [&](const OgzPlace& leaf) {
      const Box box = leaf.cube.box();
      const bool is_loose_clip =
          ogz[leaf].is_clip && ogz[leaf].type != NodeType::solid && !is_underfoot[leaf.index];
      if (is_loose_clip && box.max.y <= feet.y + 1 &&
          has_headroom(ogz, fills, box.intersection(near), feet.y)) {
        mark_down_from(ogz, box, is_underfoot);
      }
    });
  }
  size_t removed = 0;
  for (size_t i = 0; i < fills.size(); ++i) {
    const OgzNode& node = ogz.nodes[i];
    if (fills[i] != Fill::whole_cube) continue;
    if (is_underfoot[i] || (node.is_glass && node.type == NodeType::empty)) continue;
    fills[i] = node.type == NodeType::empty ? Fill::nothing : Fill::own_shape;
    if (node.type == NodeType::empty) ++removed;
  }
  return removed;
}

}  // namespace qek::importer
