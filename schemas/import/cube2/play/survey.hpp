#pragma once

#include "schemas/import/cube2/play/pad_flight.hpp"

namespace qek::importer {

// Where people play, found by walking about in the map as it blocks them in Cube. Positions are in
// Cube's units.
struct Survey {
  Box area;  // that was looked at
  std::vector<Vec3> ground;
  std::vector<PadFlights> pads;
};

Result<Survey> survey_around(const Ogz& ogz, const Box& centre);

}  // namespace qek::importer
