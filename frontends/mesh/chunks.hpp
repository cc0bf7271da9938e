#pragma once

#include <functional>
#include <span>
#include <vector>

#include "frontends/mesh/surface.hpp"

namespace qek::mesh {

// A chunk is a largest node with at most this many .cmap bytes. So the work of meshing one is
// bounded however dense the map is, and a plain map needs only a few.
inline constexpr uint32_t kMaxChunkBytes = 3 << 10;

// Keeps the exposed faces of a changing world, a chunk at a time.
class ChunkMesher {
 public:
  // Receives a chunk's new triangles, all of them within its cube. With none, the chunk is gone.
  using Sink = std::function<void(const Cube&, std::span<const Vertex>)>;

  // Finds the chunks that differ from the last world's, in time that grows with the difference.
  void set_world(const Node& world);

  // Meshes changed chunks, nearest first, until it has read `budget_bytes` of the world.
  void remesh(Vec3 eye, uint32_t budget_bytes, const Sink& sink);

  bool is_complete() const { return stale_.empty() && retired_.empty(); }

 private:
  struct Site;
  void compare(const Site* before, const Site* after);
  std::span<const Vertex> mesh(const Site& site);

  Node world_;
  std::vector<Cube> stale_;
  std::vector<Cube> retired_;
  SurfaceBuilder builder_;
};

}  // namespace qek::mesh
