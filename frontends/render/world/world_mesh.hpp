#pragma once

#include <vector>

#include "frontends/mesh/chunks.hpp"
#include "frontends/render/gl.hpp"
#include "frontends/render/view.hpp"

namespace qek::web {

// Triangles of the world on the GPU. Shaders get the normal and the material in a_first, and the
// outward direction in a_second.
class FaceBuffer {
 public:
  explicit FaceBuffer(std::span<const mesh::Vertex> vertices);

  const Box& bounds() const { return bounds_; }
  void draw() const { triangles_.draw(); }

 private:
  gl::Triangles triangles_;
  Box bounds_;
};

// A changing world on the GPU, one buffer to a chunk.
class WorldMesh {
 public:
  // Does a frame's share of the remeshing, and returns the region whose triangles changed.
  Box update(const Node& world, Vec3 eye);
  bool is_complete() const { return mesher_.is_complete(); }

  // Nearest first, so that hidden faces fail the depth test before they are shaded.
  void draw_visible(const View& view);

  void draw_where(auto&& wanted) const {
    for (const Chunk& chunk : chunks_) {
      if (wanted(chunk.faces.bounds())) chunk.faces.draw();
    }
  }

 private:
  struct Chunk {
    Cube cube;
    FaceBuffer faces;
    float distance_squared = 0;
  };

  void replace(const Cube& cube, std::span<const mesh::Vertex> vertices);

  mesh::ChunkMesher mesher_;
  std::vector<Chunk> chunks_;
  Box changed_;
};

}  // namespace qek::web
