#include "schemas/import/cube2/shapes/paint.hpp"

#include <algorithm>
#include <map>

#include "schemas/import/cube2/shapes/deformed.hpp"
#include "schemas/materials.hpp"

namespace qek::importer {
namespace {

// The first of each goes to the texture that is seen most.
struct Scheme {
  std::array<uint8_t, 3> main;
  std::array<uint8_t, 2> trim;
};
constexpr Scheme kFloors{{material::slate, material::moss, material::teal},
                         {material::teal, material::moss}};
constexpr Scheme kWalls{{material::concrete, material::off_white, material::brick},
                        {material::amber, material::cobalt}};
constexpr uint8_t kGlass = material::cobalt;

// Shares of all that is seen of floors, or of walls.
constexpr float kLargestTrim = 0.05F;
constexpr float kAllTrim = 0.12F;
constexpr int kLargestTrimCube = 16;  // a far hill is seen little too

// Gives `count` sightings to the material that has had the least. Each is due half as much as the
// one before it.
template <size_t Count>
uint8_t deal(const std::array<uint8_t, Count>& materials, std::array<int, Count>& loads,
             int count) {
  const auto lightest = std::min_element(loads.begin(), loads.end()) - loads.begin();
  loads[lightest] += count << lightest;
  return materials[lightest];
}

// A material for each image, among floors or among walls.
std::vector<uint8_t> deal_materials(const Ogz& ogz, std::span<const Sighting> sightings,
                                    bool are_floors) {
  std::map<uint16_t, int> counts;
  std::map<uint16_t, int64_t> summed_sizes;
  float total = 0;
  for (const Sighting& seen : sightings) {
    if ((seen.face == Face::pos_y) != are_floors || seen.image == kSkyTexture) continue;
    ++counts[seen.image];
    summed_sizes[seen.image] += seen.leaf.cube.size;
    ++total;
  }
  std::vector<std::pair<int, uint16_t>> ranked;
  for (const auto& [image, count] : counts) ranked.emplace_back(count, image);
  std::sort(ranked.rbegin(), ranked.rend());

  const Scheme& scheme = are_floors ? kFloors : kWalls;
  std::vector<uint8_t> dealt(ogz.images.size(), scheme.main[0]);
  std::array<int, 3> main_loads{};
  std::array<int, 2> trim_loads{};
  float trim = 0;
  for (const auto& [count, image] : ranked) {
    const float share = static_cast<float>(count) / total;
    const bool is_trim = share < kLargestTrim && trim + share <= kAllTrim &&
                         summed_sizes[image] / count <= kLargestTrimCube;
    if (is_trim) trim += share;
    dealt[image] =
        is_trim ? deal(scheme.trim, trim_loads, count) : deal(scheme.main, main_loads, count);
  }
  return dealt;
}

// Clip has no look of its own, and takes that of the floor which it covers.
const OgzNode& look_of(const Ogz& ogz, const OgzPlace& leaf) {
  std::optional<OgzPlace> below = leaf;
  Vec3 point = Vec3(leaf.cube.min) + static_cast<float>(leaf.cube.size) / 2;
  while (below && ogz[*below].type == NodeType::empty && ogz[*below].is_clip) {
    point.y = static_cast<float>(below->cube.min.y - 1);
    below = ogz.leaf_at(point);
  }
  return ogz[below.value_or(leaf)];
}

}  // namespace

Painter painter_for(const Ogz& ogz, std::span<const Sighting> sightings) {
  return [&ogz, floors = deal_materials(ogz, sightings, true),
          walls = deal_materials(ogz, sightings, false)](const OgzPlace& leaf) {
    if (ogz[leaf].is_glass && ogz[leaf].type == NodeType::empty) return all_faces(kGlass);
    const Textures textures = textures_shown(look_of(ogz, leaf));
    Faces faces{};
    for (int face = 0; face < kFaceCount; ++face) {
      faces[face] = (Face(face) == Face::pos_y ? floors : walls)[ogz.images[textures[face]]];
    }
    return faces;
  };
}

}  // namespace qek::importer
