#pragma once

#include <span>
#include <vector>

#include "frontends/mesh/polygon.hpp"

namespace qek::mesh {

// Three make a triangle, anticlockwise seen from outside.
struct Vertex {
  static constexpr float kNormalScale = 127;
  static constexpr float kOutwardScale = 63;

  Vec3 position{0};
  std::array<int8_t, 3> normal{};
  int8_t material = 0;  // below kMaterialCount
  // In the face's plane and away from it. Faces of different sizes meet in T-junctions, and moving
  // each vertex a fraction of a pixel this way closes the cracks.
  std::array<int8_t, 3> outward{};
};

// Collects exposed faces, and joins neighbouring squares of one material into rectangles.
class SurfaceBuilder {
 public:
  // What shows of the leaf behind `face`, one of the contact's two.
  void add_contact(const Contact& contact, Face face);
  // The tops and bottoms of a deformed leaf that lie inside its cube.
  void add_slopes(const Node& leaf, const Cube& cube);

  // Everything added since the last call. It is valid until the builder is next used.
  std::span<const Vertex> finish();

 private:
  void add_polygon(const Polygon& polygon, uint8_t material);
  void add_rectangle(uint64_t tile);

  std::vector<uint64_t> tiles_;
  std::vector<Vertex> vertices_;
  std::vector<Vertex> finished_;
};

}  // namespace qek::mesh
