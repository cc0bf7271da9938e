#pragma once

#include "schemas/bytes.hpp"

namespace qek::rough {

// A recording of changes to the map that are just allowed, and just refused. Chance would never
// land on those limits.
Bytes record_limits();

}  // namespace qek::rough
