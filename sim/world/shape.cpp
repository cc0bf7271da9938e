#include "sim/world/shape.hpp"

#include <algorithm>
#include <cstdlib>

namespace qek {
namespace {

// Both diagonals span the same ground, so the shorter is the one that climbs less.
int shorter_diagonal(const Heights& h) {
  return std::abs(h[1] - h[3]) < std::abs(h[0] - h[2]) ? 1 : 0;
}

}  // namespace

int Shape::prism_thickness(int prism) const {
  int thickness = 0;
  for (const int column : prism_columns(prism)) thickness += top[column] - bottom[column];
  return thickness;
}

Shape shape_of(const Corners& corners) {
  Shape shape;
  for (int i = 0; i < 4; ++i) {
    shape.bottom[i] = std::max<int>(corners[i], 0);
    shape.top[i] = std::clamp(kFullHeight + corners[i + 4], shape.bottom[i], kFullHeight);
  }
  if (!is_planar(shape.top)) {
    shape.diagonal = shorter_diagonal(shape.top);
  } else if (!is_planar(shape.bottom)) {
    shape.diagonal = shorter_diagonal(shape.bottom);
  }
  return shape;
}

Shape shape_of(const Node& leaf) {
  return leaf.type() == NodeType::deformed ? shape_of(leaf.corners()) : Shape{};
}

Node node_with_heights(const Heights& bottom, const Heights& top, Faces faces) {
  Corners corners{};
  bool has_volume = false;
  for (int i = 0; i < 4; ++i) {
    const int low = std::clamp(bottom[i], 0, kFullHeight);
    const int high = std::clamp(top[i], low, kFullHeight);
    has_volume = has_volume || high > low;
    corners[i] = static_cast<int8_t>(std::min(low, kHighestBottom));
    corners[i + 4] = static_cast<int8_t>(high - kFullHeight);
  }
  if (!has_volume) return {};
  return corners == Corners{} ? Node::solid(faces) : Node::deformed(corners, faces);
}

}  // namespace qek
