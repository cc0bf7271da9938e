#include "schemas/import/cube2/shapes/sky.hpp"

#include <algorithm>

#include "schemas/import/cube2/shapes/deformed.hpp"

namespace qek::importer {
namespace {

class SkyOpener {
 public:
  SkyOpener(const Ogz& ogz, Fills& fills) : ogz_(ogz), fills_(fills), stays_(fills.size()) {}

  void keep(const OgzPlace& leaf) { stays_[leaf.index] = true; }

  // Empties the sheets of sky that were seen on this face of a cube, and returns how many cubes.
  size_t open_sheets(std::span<const Sighting> sightings, Face face) {
    emptied_.clear();
    is_off_sheet_.assign(fills_.size(), false);
    for (const Sighting& seen : sightings) {
      // Of a deformed cube, only the bounds were seen.
      const OgzNode& node = ogz_[seen.leaf];
      const bool is_certain = node.type == NodeType::solid || node.textures == Textures{};
      if (seen.image == kSkyTexture && seen.face == face && is_certain) offer(seen.leaf, face);
    }
    for (size_t next = 0; next < emptied_.size(); ++next) spread_from(emptied_[next], face);
    if (face != Face::neg_y) restore_what_bears_a_load();
    return emptied_.size();
  }

 private:
  uint16_t image_of(const OgzPlace& leaf, Face face) const {
    return ogz_.images[textures_shown(ogz_[leaf])[static_cast<int>(face)]];
  }

  bool any_beyond(const OgzPlace& leaf, Face face, auto&& is_wanted) const {
    bool is_found = false;
    ogz_.for_each_leaf(layer_beyond(leaf.cube.box(), face),
                       [&](const OgzPlace& next) { is_found = is_found || is_wanted(next); });
    return is_found;
  }

  bool shows_sky(const OgzPlace& leaf, Face face) const {
    const auto is_air = [&](const OgzPlace& next) { return ogz_[next].type == NodeType::empty; };
    return image_of(leaf, face) == kSkyTexture && any_beyond(leaf, face, is_air);
  }

  // Whether the mapper meant it to be seen. All of a lid but its underside is outside the map.
  bool is_scenery(const OgzPlace& leaf, Face sky_face) const {
    const auto is_open = [&](const OgzPlace& next) {
      return ogz_[next].type != NodeType::solid || ogz_[next].is_noclip;
    };
    for (int index = 0; index < kFaceCount; ++index) {
      const auto face = Face(index);
      if (sky_face == Face::neg_y && face != sky_face) continue;
      if (image_of(leaf, face) > kDefaultTexture && any_beyond(leaf, face, is_open)) return true;
    }
    return false;
  }

  void offer(const OgzPlace& leaf, Face sky_face) {
    if (fills_[leaf.index] != Fill::own_shape || stays_[leaf.index]) return;
    if (is_scenery(leaf, sky_face)) return keep(leaf);
    fills_[leaf.index] = Fill::nothing;
    emptied_.push_back(leaf);
  }

  // Along the sheet, and to what lies behind and above it.
  void spread_from(OgzPlace leaf, Face face) {
    const bool is_in_sheet = shows_sky(leaf, face);
    for (int index = 0; index < kFaceCount; ++index) {
      const auto side = Face(index);
      const bool is_behind = side == opposite(face) || side == Face::pos_y;
      if (!is_behind && !is_in_sheet) continue;
      ogz_.for_each_leaf(layer_beyond(leaf.cube.box(), side), [&](const OgzPlace& next) {
        if (fills_[next.index] != Fill::own_shape || stays_[next.index]) return;
        if (!is_behind && !is_off_sheet_[next.index])
          is_off_sheet_[next.index] = !shows_sky(next, face);
        if (is_behind || !is_off_sheet_[next.index]) offer(next, face);
      });
    }
  }

  // The inside of a hill may be all sky, and the hill must not be left hollow.
  void restore_what_bears_a_load() {
    const auto top_of = [](const OgzPlace& leaf) { return leaf.cube.box().max.y; };
    std::sort(emptied_.begin(), emptied_.end(),
              [&](const OgzPlace& a, const OgzPlace& b) { return top_of(a) > top_of(b); });
    const auto is_there = [&](const OgzPlace& next) { return fills_[next.index] != Fill::nothing; };
    for (const OgzPlace& leaf : emptied_) {
      if (any_beyond(leaf, Face::pos_y, is_there)) fills_[leaf.index] = Fill::own_shape;
    }
    std::erase_if(emptied_, is_there);
  }

  const Ogz& ogz_;
  Fills& fills_;
  std::vector<bool> stays_;
  std::vector<bool> is_off_sheet_;  // so that a large cube is not tested for each small neighbour
  std::vector<OgzPlace> emptied_;
};

}  // namespace

size_t open_the_sky(const Ogz& ogz, std::span<const Sighting> sightings,
                    std::span<const Vec3> ground, Fills& fills) {
  SkyOpener opener(ogz, fills);
  for (const Vec3 feet : ground) {
    const Box soles = grown(cell_at(feet - kUp / 2.0F), {3, 0, 3});
    ogz.for_each_leaf(soles, [&](const OgzPlace& leaf) { opener.keep(leaf); });
  }
  for (const Sighting& seen : sightings) {
    if (seen.image != kSkyTexture) opener.keep(seen.leaf);
  }
  size_t emptied = 0;
  // Lids first, since the walls bear them. A floor of sky is still a floor.
  for (const Face face : {Face::neg_y, Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z}) {
    emptied += opener.open_sheets(sightings, face);
  }
  return emptied;
}

}  // namespace qek::importer
