#include "schemas/import/cube2/shapes/paint.hpp"

#include <algorithm>
#include <map>

#include "schemas/import/cube2/shapes/deformed.hpp"
#include "schemas/materials.hpp"

namespace qek::importer {
namespace {

// The first of each goes to the texture that is seen most.
constexpr std::array<uint8_t, 3> kFloors{material::slate, material::moss, material::teal};
constexpr std::array<uint8_t, 3> kWalls{material::concrete, material::off_white, material::brick};
constexpr uint8_t kTrim = material::amber;
constexpr uint8_t kGlass = material::cobalt;

// Of all that is seen of its kind: a texture with less is trim, while trim has room.
constexpr float kLargestTrim = 0.03F;
constexpr float kAllTrim = 0.08F;

// A material for each image, among floors or among walls.
std::vector<uint8_t> deal_materials(const Ogz& ogz, std::span<const Sighting> sightings,
                                    bool are_floors) {
  const auto& materials = are_floors ? kFloors : kWalls;
  std::map<uint16_t, int> counts;
  float total = 0;
  for (const Sighting& seen : sightings) {
    if ((seen.face == Face::pos_y) != are_floors || seen.image == kSkyTexture) continue;
    ++counts[seen.image];
    ++total;
  }
  std::vector<std::pair<int, uint16_t>> ranked;
  for (const auto& [image, count] : counts) ranked.emplace_back(count, image);
  std::sort(ranked.rbegin(), ranked.rend());

  // Each material has half the share of the one before it.
  std::vector<uint8_t> dealt(ogz.images.size(), materials[0]);
  std::array<int, 3> loads{};
  float trim = 0;
  for (const auto& [count, image] : ranked) {
    const float share = static_cast<float>(count) / total;
    const bool is_third_kind = !are_floors && ranked.size() == 3 && image == ranked[2].second;
    if ((share < kLargestTrim && trim + share <= kAllTrim) || (is_third_kind && share < kAllTrim)) {
      trim += share;
      dealt[image] = kTrim;
      continue;
    }
    const auto lightest = std::min_element(loads.begin(), loads.end()) - loads.begin();
    loads[lightest] += count << lightest;
    dealt[image] = materials[lightest];
  }
  return dealt;
}

}  // namespace

Painter painter_for(const Ogz& ogz, std::span<const Sighting> sightings) {
  return [&ogz, floors = deal_materials(ogz, sightings, true),
          walls = deal_materials(ogz, sightings, false)](const OgzNode& leaf, Fill fill) {
    if (fill == Fill::whole_cube && leaf.type == NodeType::empty) {
      return all_faces(leaf.is_glass ? kGlass : kFloors[0]);
    }
    const Textures textures = textures_shown(leaf);
    Faces faces{};
    for (int face = 0; face < kFaceCount; ++face) {
      faces[face] = (Face(face) == Face::pos_y ? floors : walls)[ogz.images[textures[face]]];
    }
    return faces;
  };
}

}  // namespace qek::importer
