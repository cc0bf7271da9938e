#pragma once

#include "schemas/import/cube2/ogz.hpp"
#include "schemas/import/import.hpp"

namespace qek::importer {

Result<Imported> convert_ogz(const Ogz& ogz, const Options& options);

}  // namespace qek::importer
