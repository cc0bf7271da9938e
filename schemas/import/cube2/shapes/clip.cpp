#include "schemas/import/cube2/shapes/clip.hpp"

namespace qek::importer {
namespace {

// In Cube's units, from a player's feet.
constexpr int kFootReach = 6;  // half a body, and half the way to the next spot
constexpr int kClipStep = 4;
constexpr int kDeepestClip = 16;

// Whether a player would have room on top of it. The foot of a fence has none.
bool has_headroom(const Ogz& ogz, const Fills& fills, const OgzPlace& leaf, int feet) {
  Box above = leaf.cube.box();
  above.min.y = feet + 2 * kClipStep;
  above.max.y = above.min.y + 1;
  bool has_room = !above.overlaps(ogz.root().cube.box());
  ogz.for_each_leaf(above, [&](const OgzPlace& other) {
    has_room = has_room || fills[other.index] == Fill::nothing;
  });
  return has_room;
}

}  // namespace

size_t remove_clip_fences(const Ogz& ogz, std::span<const Vec3> ground, Fills& fills) {
  std::vector<bool> is_underfoot(fills.size());
  for (const Vec3 spot : ground) {
    const IVec3 feet(glm::round(spot));
    const Box near{feet - IVec3(kFootReach, kClipStep, kFootReach),
                   feet + IVec3(kFootReach, 0, kFootReach)};
    ogz.for_each_leaf(near, [&](const OgzPlace& leaf) {
      Box below = leaf.cube.box();
      if (!ogz[leaf].is_clip || is_underfoot[leaf.index] || below.max.y > feet.y + 1) return;
      if (!has_headroom(ogz, fills, leaf, feet.y)) return;
      below.min.y = below.max.y - kDeepestClip;
      // Down to the floor that it smooths, and no further.
      for (Box layer = leaf.cube.box(); !layer.empty() && layer.max.y > below.min.y;) {
        bool is_clip = false;
        ogz.for_each_leaf(layer, [&](const OgzPlace& other) {
          if (!ogz[other].is_clip || ogz[other].type == NodeType::solid) return;
          is_underfoot[other.index] = is_clip = true;
        });
        layer = is_clip ? layer_beyond(layer, Face::neg_y) : Box{};
      }
    });
  }
  size_t removed = 0;
  for (size_t i = 0; i < fills.size(); ++i) {
    const OgzNode& node = ogz.nodes[i];
    if (fills[i] != Fill::whole_cube) continue;
    if (node.type == NodeType::empty ? node.is_glass || is_underfoot[i]
                                     : node.type == NodeType::deformed && is_underfoot[i]) {
      continue;
    }
    fills[i] = node.type == NodeType::empty ? Fill::nothing : Fill::own_shape;
    if (node.type == NodeType::empty) ++removed;
  }
  return removed;
}

}  // namespace qek::importer
