#pragma once

#include <vector>

#include "frontends/mesh/chunks.hpp"
#include "frontends/render/gl.hpp"
#include "frontends/render/view.hpp"

namespace qek::render {

// Triangles of the world on the GPU. Shaders get the normal and the material in a_first, and the
// outward direction in a_second.
class FaceBuffer {
 public:
  explicit FaceBuffer(std::span<const mesh::Vertex> vertices);

  const Box& bounds() const { return bounds_; }
  void draw() const { triangles_.draw(); }
  void erase(size_t first, size_t count) const {
    triangles_.erase(first * sizeof(mesh::Vertex), count * sizeof(mesh::Vertex));
  }

 private:
  gl::Triangles triangles_;
  Box bounds_;
};

// A changing world on the GPU. A large map has thousands of chunks, and a draw call for each would
// take most of a frame, so neighbours that are meshed in the same frame share one buffer: a batch.
class WorldMesh {
 public:
  // Does a frame's share of the remeshing, and returns the region whose triangles changed.
  Box update(const Node& world, Vec3 eye);
  bool is_complete() const { return mesher_.is_complete(); }
  bool is_empty() const { return batches_.empty(); }

  // Nearest first, so that hidden faces fail the depth test before they are shaded.
  void draw_visible(const View& view);

  void draw_where(auto&& wanted) const {
    for (const Batch& batch : batches_) {
      if (wanted(batch.faces.bounds())) batch.faces.draw();
    }
  }

 private:
  struct Chunk {
    Cube cube;
    Box bounds;
    size_t first = 0;  // among its batch's vertices
    size_t count = 0;
  };
  struct Batch {
    FaceBuffer faces;
    std::vector<Chunk> chunks;
    float distance_squared = 0;
  };

  // Returns the bounds of what it had.
  Box erase(const Cube& cube);

  mesh::ChunkMesher mesher_;
  std::vector<Batch> batches_;
};

}  // namespace qek::render
