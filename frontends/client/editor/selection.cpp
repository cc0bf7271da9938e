#include "frontends/client/editor/selection.hpp"

#include <algorithm>

#include "frontends/client/editor/pointer.hpp"
#include "sim/world/query.hpp"

namespace qek::client {
namespace {

// `box` with one side moved outward by `distance`, as far as the world goes.
Box with_side_moved(Box box, Face side, int distance) {
  (is_positive(side) ? box.max : box.min) += normal_of(side) * distance;
  return box.intersection(Cube{}.box());
}

// The layer just beyond one side of `box`.
Box layer_beyond(const Box& box, Face side, int thickness) {
  return with_side_moved(with_side_moved(box, side, thickness), opposite(side),
                         -box.size()[axis_of(side)]);
}

bool holds_geometry(const Node& world, const Box& box) {
  bool found = false;
  for_each_leaf(world, box, [&](const Node& /*leaf*/, const Cube& /*cube*/) { found = true; });
  return found;
}

}  // namespace

Box Selection::front_layer(int grid) const {
  return with_side_moved(box, opposite(face), std::min(grid - thickness(), 0));
}

void Selection::resize(bool outward, int grid) {
  const Face far_side = stands_out ? face : opposite(face);
  if (outward == stands_out) {
    box = with_side_moved(box, far_side, grid);
  } else if (thickness() > grid) {
    box = with_side_moved(box, far_side, -grid);
  } else if (const Box across = layer_beyond(box, opposite(far_side), grid); !across.empty()) {
    box = across;
    stands_out = outward;
  }
}

RegionEdit Selection::push(int grid) {
  const RegionEdit carve{EditOp::carve, front_layer(grid)};
  if (thickness() > grid) {
    box = with_side_moved(box, face, -grid);
  } else if (const Box behind = layer_beyond(box, opposite(face), grid); !behind.empty()) {
    box = behind;
    stands_out = false;
  }
  return carve;
}

std::optional<EditRequest> Selection::pull(const Node& world, int grid, uint8_t material) {
  const Box layer = front_layer(grid);
  if (!holds_geometry(world, layer)) return RegionEdit{EditOp::build, layer, material};
  const Box added = shifted(layer, normal_of(face) * layer.size());
  if (!fits_in_world(added)) return std::nullopt;
  // What is pulled out of a floor is selected without that floor.
  const bool is_bare_surface = !stands_out && box == layer;
  box = is_bare_surface ? added : enclosing(box, added);
  stands_out = stands_out || is_bare_surface;
  return Pull{layer, face};
}

std::optional<Slide> Selection::slide(Face direction, int grid) {
  const Slide request{box, normal_of(direction) * grid};
  if (!fits_in_world(shifted(box, request.offset))) return std::nullopt;
  box = shifted(box, request.offset);
  return request;
}

Rotate Selection::rotate(int quarter_turns, int grid) {
  const int side = std::max(box.size().x, box.size().z);
  for (const int axis : {0, 2}) {
    const int margin = (side - box.size()[axis]) / 2 / grid * grid;
    box.min[axis] = std::clamp(box.min[axis] - margin, 0, kWorldSize - side);
    box.max[axis] = box.min[axis] + side;
  }
  return {box, static_cast<uint8_t>(quarter_turns)};
}

}  // namespace qek::client
