#pragma once

#include <optional>

#include "sim/tools/request.hpp"

namespace qek::client {

// A box, and the face of it that the wheel pushes and pulls. Each step is one grid unit, and none
// takes the box out of the world.
struct Selection {
  Box box;
  Face face = Face::pos_y;
  bool stands_out = false;  // the box is before the surface that it was dragged on, not behind it

  // Moves the side that is away from that surface. A single layer crosses the surface instead.
  void resize(bool outward, int grid);

  // These change the world, and keep the box on what they changed.
  RegionEdit push(int grid);
  std::optional<EditRequest> pull(const Node& world, int grid, uint8_t material);
  std::optional<Slide> slide(Face direction, int grid);
  // Grows the box to a square first, as in Cube 2.
  Rotate rotate(int quarter_turns, int grid);

 private:
  int thickness() const { return box.size()[axis_of(face)]; }
  Box front_layer(int grid) const;
};

}  // namespace qek::client
