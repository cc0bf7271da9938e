#include "frontends/mesh/chunks.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace qek::mesh {
namespace {

// One chunk meshes both sides of a border. It is the smaller of the two, or else one great cube
// beside fine detail would have no bound on its work. Of equals it is the one on the positive side,
// so a chunk that splits takes a border from only three neighbours.
struct Border {
  PlacedNode neighbour = outside();
  bool is_owned = true;
};

bool fits_chunk(const PlacedNode& placed) { return placed.node->cmap_bytes() <= kMaxChunkBytes; }

bool is_on_side(int child, Face face) {
  return ((child >> axis_of(face)) & 1) == (is_positive(face) ? 1 : 0);
}

bool is_same(const PlacedNode& a, const PlacedNode& b) {
  return *a.node == *b.node && (a.node->type() != NodeType::deformed || a.cube == b.cube);
}

bool is_same_on_side(const PlacedNode& a, const PlacedNode& b, Face face) {
  if (is_same(a, b)) return true;
  if (!a.node->is_subdivided() && !b.node->is_subdivided()) return false;
  for (int child = 0; child < 8; ++child) {
    if (is_on_side(child, face) && !is_same_on_side(part_of(a, child), part_of(b, child), face)) {
      return false;
    }
  }
  return true;
}

}  // namespace

// A chunk or a node above the chunks, with all that its faces depend on.
struct ChunkMesher::Site {
  PlacedNode placed;
  std::array<Border, kFaceCount> borders{};

  bool is_chunk() const { return fits_chunk(placed); }

  Site child(int index) const {
    Site site{part_of(placed, index)};
    for (int side = 0; side < kFaceCount; ++side) {
      const auto face = static_cast<Face>(side);
      const PlacedNode& beyond = is_on_side(index, face) ? borders[side].neighbour : placed;
      const PlacedNode neighbour = part_of(beyond, index ^ (1 << axis_of(face)));
      site.borders[side] = {neighbour, fits_chunk(is_positive(face) ? beyond : neighbour)};
    }
    return site;
  }

  std::optional<Site> find_chunk(const Cube& cube) const {
    if (placed.cube == cube) return is_chunk() ? std::optional(*this) : std::nullopt;
    if (is_chunk()) return std::nullopt;
    return child(placed.cube.child_index(cube.min)).find_chunk(cube);
  }

  bool meshes_like(const Site& other) const {
    if (!is_same(placed, other.placed)) return false;
    for (int side = 0; side < kFaceCount; ++side) {
      const Border& a = borders[side];
      const Border& b = other.borders[side];
      if (a.is_owned != b.is_owned) return false;
      if (!is_chunk()) {
        // A change deep inside the neighbour may resize its chunks, and so hand over a border.
        if (!is_same(a.neighbour, b.neighbour)) return false;
      } else if (a.is_owned) {
        if (!is_same_on_side(a.neighbour, b.neighbour, opposite(static_cast<Face>(side)))) {
          return false;
        }
      }
    }
    return true;
  }
};

void ChunkMesher::set_world(const Node& world) {
  const Site before{{&world_, {}}};
  const Site after{{&world, {}}};
  compare(&before, &after);
  world_ = world;
}

// A site is null in a world where it lies inside a chunk.
void ChunkMesher::compare(const Site* before, const Site* after) {
  if (before != nullptr && after != nullptr && before->meshes_like(*after)) return;
  const bool was_split = before != nullptr && !before->is_chunk();
  const bool is_split = after != nullptr && !after->is_chunk();
  if (after != nullptr && !is_split) {
    stale_.push_back(after->placed.cube);
  } else if (before != nullptr && !was_split) {
    retired_.push_back(before->placed.cube);
  }
  for (int index = 0; index < 8 && (was_split || is_split); ++index) {
    const Site old_child = was_split ? before->child(index) : Site{};
    const Site new_child = is_split ? after->child(index) : Site{};
    compare(was_split ? &old_child : nullptr, is_split ? &new_child : nullptr);
  }
}

void ChunkMesher::remesh(Vec3 eye, uint32_t budget_bytes, const Sink& sink) {
  for (const Cube& cube : retired_) sink(cube, {});
  retired_.clear();

  const auto rank = [&](const Cube& cube) {
    const Vec3 nearest = glm::clamp(eye, Vec3(cube.min), Vec3(cube.box().max));
    return std::tuple(length_squared(nearest - eye), cube.min.x, cube.min.y, cube.min.z, cube.size);
  };
  // All of them, by a heap, which is much less for the page to download than std::sort.
  std::partial_sort(stale_.begin(), stale_.end(), stale_.end(),
                    [&](const Cube& a, const Cube& b) { return rank(a) > rank(b); });
  stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());

  for (uint64_t spent = 0; spent < budget_bytes && !stale_.empty(); stale_.pop_back()) {
    const std::optional<Site> site = Site{{&world_, {}}}.find_chunk(stale_.back());
    if (!site) continue;  // retired since it went stale
    sink(site->placed.cube, mesh(*site));
    spent += site->placed.node->cmap_bytes();
  }
}

std::span<const Vertex> ChunkMesher::mesh(const Site& site) {
  const auto add_both_sides = [&](const Contact& contact) {
    builder_.add_contact(contact, face_on(contact.axis, false));
    builder_.add_contact(contact, face_on(contact.axis, true));
  };
  for_each_inner_contact(site.placed, add_both_sides);
  for (int side = 0; side < kFaceCount; ++side) {
    const auto face = static_cast<Face>(side);
    const Border& border = site.borders[side];
    if (!border.is_owned) continue;
    for_each_contact(contact_across(site.placed, face, border.neighbour), add_both_sides);
  }
  const auto add_slopes = [&](const Node& leaf, const Cube& cube) {
    if (leaf.type() == NodeType::deformed) builder_.add_slopes(leaf, cube);
  };
  for_each_leaf(*site.placed.node, site.placed.cube.box(), add_slopes, site.placed.cube);
  return builder_.finish();
}

}  // namespace qek::mesh
