#pragma once

#include "sim/tools/request.hpp"

namespace qek {

// The layer of grid cubes whose corners `push` moves. Its grid must be the size of a cube.
Box pushed_layer(const PushCorners& push);

// Nothing if one of those cubes is made of smaller shapes, which the push would wipe out.
std::optional<Node> with_corners_pushed(const Node& world, const PushCorners& push,
                                        WorkBudget& work);

// The corner, edge or face that a set of columns names, as a flat box that includes its max.
Box span_of_columns(const Box& box, uint8_t columns);

}  // namespace qek
