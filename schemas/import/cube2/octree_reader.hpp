#pragma once

#include "schemas/import/cube2/ogz.hpp"

namespace qek::importer {

struct OgzVersion {
  bool is_tesseract = false;
  int number = 0;

  // Tesseract began counting afresh, after Sauerbraten's 33.
  bool is_up_to(int sauerbraten) const { return !is_tesseract && number <= sauerbraten; }
};

// Stops early if `in` runs out.
Result<std::vector<OgzNode>> read_octree(ByteReader& in, OgzVersion version, int world_size);

}  // namespace qek::importer
