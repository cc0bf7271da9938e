#pragma once

#include "frontends/client/editor/pointer.hpp"
#include "sim/tools/workbench.hpp"

namespace qek::client {

// The clipboard, held against the surface under the crosshair until it is set down.
class Paster {
 public:
  void turn(int quarter_turns);
  void mirror(int axis);  // X or Z
  void lift(int layers) { lift_ += layers; }

  void follow(const Block& clipboard, const Pointer& pointer, int grid);

  // Where the clipboard last followed the pointer to; the box is empty before that.
  const Paste& request() const { return paste_; }
  const Box& box() const { return box_; }
  Face face() const { return face_; }
  const Node& preview() const { return preview_; }

 private:
  Paste paste_;
  int lift_ = 0;  // off the surface, in grid units
  Box box_;
  Face face_ = Face::pos_y;
  Node preview_;
  std::optional<Paste> previewed_;
};

}  // namespace qek::client
