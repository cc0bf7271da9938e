#include "frontends/render/world/world_mesh.hpp"

#include <algorithm>
#include <utility>

namespace qek::render {
namespace {

// A shipped map fits, and a frame that loads a far larger one stays short.
constexpr uint32_t kMeshBytesPerFrame = 256 << 10;

// A batch's chunks start in one cube of this size. A larger one would draw more that is out of
// sight.
constexpr int kBatchSize = 128;

IVec3 region_of(const Cube& chunk) { return chunk.min / kBatchSize; }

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
  struct Draft {
    std::vector<mesh::Vertex> vertices;
    std::vector<Chunk> chunks;
  };
  std::vector<Draft> drafts;
  Box changed;
  const auto replace = [&](const Cube& cube, std::span<const mesh::Vertex> vertices) {
    changed = enclosing(changed, erase(cube));
    if (vertices.empty()) return;
    const auto draft = std::find_if(drafts.begin(), drafts.end(), [&](const Draft& each) {
      return region_of(each.chunks[0].cube) == region_of(cube);
    });
    Draft& own = draft != drafts.end() ? *draft : drafts.emplace_back();
    own.chunks.push_back({cube, bounds_of(vertices), own.vertices.size(), vertices.size()});
    for (const mesh::Vertex& vertex : vertices) own.vertices.push_back(vertex);
    changed = enclosing(changed, own.chunks.back().bounds);
  };
  mesher_.set_world(world);
  // By reference, or making the sink would allocate in every frame.
  mesher_.remesh(eye, kMeshBytesPerFrame, std::cref(replace));
  for (Draft& draft : drafts)
    batches_.push_back({FaceBuffer(draft.vertices), std::move(draft.chunks)});
  return changed;
}

Box WorldMesh::erase(const Cube& cube) {
  for (Batch& batch : batches_) {
    if (region_of(batch.chunks[0].cube) != region_of(cube)) continue;
    for (Chunk& chunk : batch.chunks) {
      if (chunk.cube != cube) continue;
      const Chunk old = std::exchange(chunk, batch.chunks.back());
      batch.chunks.pop_back();
      if (batch.chunks.empty()) {
        std::swap(batch, batches_.back());
        batches_.pop_back();
      } else {
        batch.faces.erase(old.first, old.count);
      }
      return old.bounds;
    }
  }
  return {};
}

void WorldMesh::draw_visible(const View& view) {
  for (Batch& batch : batches_) {
    const Box& box = batch.faces.bounds();
    batch.distance_squared =
        length_squared(glm::clamp(view.eye, Vec3(box.min), Vec3(box.max)) - view.eye);
  }
  // All of them, by a heap, which is much less for the page to download than std::sort.
  std::partial_sort(
      batches_.begin(), batches_.end(), batches_.end(),
      [](const Batch& a, const Batch& b) { return a.distance_squared < b.distance_squared; });
  draw_where([&](const Box& box) { return view.may_see(box.min, box.max); });
}

}  // namespace qek::render
