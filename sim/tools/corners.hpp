#pragma once

#include <optional>

#include "sim/tools/request.hpp"
#include "sim/world/shape.hpp"

namespace qek {

// The layer of grid cubes whose corners `push` moves. Its grid must be the size of a cube.
Box pushed_layer(const PushCorners& push);

// Nothing if one of those cubes is made of smaller shapes, which the push would wipe out.
std::optional<Node> with_corners_pushed(const Node& world, const PushCorners& push,
                                        WorkBudget& work);

// An empty cube counts as one that has been pushed flat, so that it can be pulled up again.
Shape shape_to_push(const Node& node, bool top);

}  // namespace qek
