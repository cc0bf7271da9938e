#pragma once

#include "schemas/import/cube2/ogz.hpp"

namespace qek::importer {

// A face that a player saw. Each stands for the same share of all that players see.
struct Sighting {
  OgzPlace leaf;
  Face face = Face::pos_y;
  uint16_t image = 0;
};

// Looks in every direction from places where players stand.
std::vector<Sighting> look_around(const Ogz& ogz, std::span<const Vec3> ground);

}  // namespace qek::importer
