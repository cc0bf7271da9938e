#pragma once

#include "schemas/import/cube2/play/survey.hpp"
#include "schemas/import/import.hpp"

namespace qek::importer {

// Gives a map that has its world its spawns and zones, and warns of those that it could not have.
Result<> place_entities(const Ogz& ogz, const Survey& survey, const Frame& frame,
                        Imported& imported);

}  // namespace qek::importer
