#pragma once

#include "schemas/import/import.hpp"
#include "schemas/import/vox/vox.hpp"

namespace qek::importer {

// Stands the scene on the floor plane, in the middle of the world.
Result<Imported> convert_vox(const Vox& vox, const Options& options);

}  // namespace qek::importer
