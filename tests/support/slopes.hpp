#pragma once

#include "sim/world/edit.hpp"

namespace qek::test {

// These two have one hash.
inline Node low_slope() {
  return Node::deformed({0, 0, 0, 0, -128, -128, -112, -128}, {6, 6, 0, 1, 6, 6});
}
inline Node high_slope() {
  return Node::deformed({0, 0, 0, 0, -128, -102, -102, -128}, {0, 0, 0, 1, 0, 0});
}

}  // namespace qek::test
