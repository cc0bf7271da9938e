#include "frontends/render/world/world_mesh.hpp"

#include <algorithm>

namespace qek::web {
namespace {

// A shipped map fits, and a frame that loads a far larger one stays short.
constexpr uint32_t kMeshBytesPerFrame = 256 << 10;

Box bounds_of(std::span<const mesh::Vertex> vertices) {
  Vec3 min(kWorldSize);
  Vec3 max(0);
  for (const mesh::Vertex& vertex : vertices) {
    min = glm::min(min, vertex.position);
    max = glm::max(max, vertex.position);
  }
  return {IVec3(min), IVec3(max) + 1};
}

}  // namespace

FaceBuffer::FaceBuffer(std::span<const mesh::Vertex> vertices)
    : triangles_({sizeof(mesh::Vertex), GL_BYTE, offsetof(mesh::Vertex, normal),
                  offsetof(mesh::Vertex, outward)}),
      bounds_(bounds_of(vertices)) {
  triangles_.upload(vertices);
}

Box WorldMesh::update(const Node& world, Vec3 eye) {
  changed_ = {};
  mesher_.set_world(world);
  mesher_.remesh(eye, kMeshBytesPerFrame,
                 [this](const Cube& cube, auto vertices) { replace(cube, vertices); });
  return changed_;
}

void WorldMesh::replace(const Cube& cube, std::span<const mesh::Vertex> vertices) {
  const auto old = std::find_if(chunks_.begin(), chunks_.end(),
                                [&](const Chunk& chunk) { return chunk.cube == cube; });
  if (old != chunks_.end()) {
    changed_ = enclosing(changed_, old->faces.bounds());
    std::swap(*old, chunks_.back());
    chunks_.pop_back();
  }
  if (vertices.empty()) return;
  chunks_.push_back({cube, FaceBuffer(vertices)});
  changed_ = enclosing(changed_, chunks_.back().faces.bounds());
}

void WorldMesh::draw_visible(const View& view) {
  for (Chunk& chunk : chunks_) {
    const Box& box = chunk.faces.bounds();
    chunk.distance_squared =
        length_squared(glm::clamp(view.eye, Vec3(box.min), Vec3(box.max)) - view.eye);
  }
  std::sort(chunks_.begin(), chunks_.end(),
            [](const Chunk& a, const Chunk& b) { return a.distance_squared < b.distance_squared; });
  draw_where([&](const Box& box) { return view.may_see(box.min, box.max); });
}

}  // namespace qek::web
