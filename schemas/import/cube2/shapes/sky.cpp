#include "schemas/import/cube2/shapes/sky.hpp"

#include <algorithm>

#include "schemas/import/cube2/shapes/deformed.hpp"

namespace qek::importer {
namespace {

class SkyOpener {
 public:
  SkyOpener(const Ogz& ogz, Fills& fills) : ogz_(ogz), fills_(fills), stays_(fills.size()) {}

  void keep(const OgzPlace& leaf) { stays_[leaf.index] = true; }
  size_t emptied() const { return emptied_; }

  // Follows the sheet of sky that this face is part of.
  void open_from(const OgzPlace& first, Face face) {
    offer(first, face);
    while (!pending_.empty()) {
      const OgzPlace leaf = pending_.back();
      pending_.pop_back();
      const bool is_in_sheet = image_of(leaf, face) == kSkyTexture;
      for (int index = 0; index < kFaceCount; ++index) {
        const auto side = Face(index);
        // What is under a floor of sky may be the wall that it tops.
        const bool is_behind = face != Face::pos_y && (side == opposite(face) || side == Face::pos_y);
        ogz_.for_each_leaf(layer_beyond(leaf.cube.box(), side), [&](const OgzPlace& next) {
          if (fills_[next.index] != Fill::own_shape) return;
          const bool continues_sheet =
              is_in_sheet && image_of(next, face) == kSkyTexture && is_exposed(next, face);
          if (is_behind || continues_sheet || is_all_sky(next)) offer(next, face);
        });
      }
    }
  }

 private:
  uint16_t image_of(const OgzPlace& leaf, Face face) const {
    return ogz_.images[textures_shown(ogz_[leaf])[static_cast<int>(face)]];
  }

  bool is_all_sky(const OgzPlace& leaf) const { return ogz_[leaf].textures == Textures{}; }

  bool is_exposed(const OgzPlace& leaf, Face face) const {
    bool meets_air = false;
    ogz_.for_each_leaf(layer_beyond(leaf.cube.box(), face), [&](const OgzPlace& next) {
      meets_air = meets_air || ogz_[next].type == NodeType::empty;
    });
    return meets_air;
  }

  // Whether the mapper meant it to be seen. The top of a lid is outside, whatever its texture.
  bool is_scenery(const OgzPlace& leaf, Face sky_face) const {
    for (int index = 0; index < kFaceCount; ++index) {
      const auto face = Face(index);
      if (sky_face == Face::neg_y && face != sky_face) continue;
      if (image_of(leaf, face) > kDefaultTexture && is_exposed(leaf, face)) return true;
    }
    return false;
  }

  void offer(const OgzPlace& leaf, Face sky_face) {
    if (fills_[leaf.index] != Fill::own_shape || stays_[leaf.index]) return;
    if (is_scenery(leaf, sky_face)) return keep(leaf);
    fills_[leaf.index] = Fill::nothing;
    pending_.push_back(leaf);
    ++emptied_;
  }

  const Ogz& ogz_;
  Fills& fills_;
  std::vector<bool> stays_;
  std::vector<OgzPlace> pending_;
  size_t emptied_ = 0;
};

}  // namespace

size_t open_the_sky(const Ogz& ogz, std::span<const Sighting> sightings,
                    std::span<const Vec3> ground, Fills& fills) {
  SkyOpener opener(ogz, fills);
  for (const Vec3 feet : ground) {
    const Box soles = grown(cell_at(feet - kUp / 2.0F), {4, 0, 4});
    ogz.for_each_leaf(soles, [&](const OgzPlace& leaf) { opener.keep(leaf); });
  }
  for (const Sighting& seen : sightings) {
    if (seen.image != kSkyTexture) opener.keep(seen.leaf);
  }
  // Lids first, since the other sheets are more careful, and would keep their edges.
  for (const bool are_lids : {true, false}) {
    for (const Sighting& seen : sightings) {
      if (seen.image != kSkyTexture || (seen.face == Face::neg_y) != are_lids) continue;
      opener.open_from(seen.leaf, seen.face);
    }
  }
  return opener.emptied();
}

}  // namespace qek::importer
