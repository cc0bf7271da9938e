#include "schemas/import/cube2/octree_reader.hpp"

#include <algorithm>
#include <bit>

namespace qek::importer {
namespace {

constexpr uint8_t kWholeEdge = 0x80;
constexpr unsigned kAllFaces = 0x3F;
// The engines drop cubes smaller than a unit, but they may be in a file.
constexpr int kMostLevelsBelowAUnit = 8;

// The low bits of a node's first byte.
enum class NodeCode : uint8_t { subdivided, empty, solid, deformed, level_of_detail };

void set_material(OgzNode& node, int volume, int clipping, int flags) {
  constexpr int kWater = 1, kLava = 2, kGlass = 3, kNoclip = 1, kClip = 2, kDeath = 1;
  node.is_water = volume == kWater;
  node.is_deadly = volume == kLava || (flags & kDeath) != 0;
  node.is_glass = volume == kGlass;
  node.is_noclip = clipping == kNoclip;
  node.is_clip = clipping == kClip;
}

void read_material(ByteReader& in, OgzVersion version, OgzNode& node) {
  if (version.is_up_to(32)) {
    const auto bits = in.read<uint8_t>();
    set_material(node, bits & 7, bits >> 3 & 3, bits >> 5);
  } else {
    const auto bits = in.read<uint16_t>();
    set_material(node, bits >> 2 & 7, bits >> 5 & 7, bits >> 8);
  }
}

// Up to version 31.
void read_old_tail(ByteReader& in, OgzVersion version, uint8_t first_byte, OgzNode& node) {
  constexpr uint8_t kHasMaterial = 0x80, kHasNormals = 0x40, kIsBlended = 0x02, kHasMerges = 0x80;
  constexpr size_t kSurfaceBytes = 16, kNormalsBytes = 12, kMergeBytes = 8;
  const auto flags = in.read<uint8_t>();
  if ((flags & kHasMaterial) != 0) read_material(in, version, node);
  size_t second_layers = 0;
  for (int left = std::popcount(flags & kAllFaces); left > 0; --left) {
    in.take(kSurfaceBytes - 1);
    if ((in.read<uint8_t>() & kIsBlended) != 0) ++second_layers;
    if ((flags & kHasNormals) != 0) in.take(kNormalsBytes);
  }
  in.take(second_layers * kSurfaceBytes);
  if ((first_byte & kHasMerges) != 0 && (in.read<uint8_t>() & kHasMerges) != 0) {
    in.take(kMergeBytes * std::popcount(in.read<uint8_t>() & kAllFaces));
  }
}

void skip_surface(ByteReader& in, OgzVersion version) {
  constexpr uint8_t kIsRectangle = 0x01, kIsLitAsRectangle = 0x02, kHasPositions = 0x04;
  constexpr uint8_t kHasOneNormal = 0x08, kIsLit = 0x40, kHasNormals = 0x80, kHasTwoLayers = 0x80;
  if (!version.is_tesseract) in.take(2);  // its lightmaps
  const auto flags = in.read<uint8_t>();
  const auto count = in.read<uint8_t>();
  const size_t vertices = count & 0xF;
  if (vertices == 0) return;
  const auto has = [&](uint8_t flag) { return (flags & flag) != 0; };
  // A rectangle is given by two of its corners.
  const auto points = [&](uint8_t flag) { return vertices == 4 && has(flag) ? 2 : vertices; };
  if (has(kHasPositions)) in.take(4 * points(kIsRectangle));
  if (has(kIsLit) && !version.is_tesseract) {
    in.take(4 * points(kIsLitAsRectangle) * ((count & kHasTwoLayers) != 0 ? 2 : 1));
  }
  if (has(kHasNormals)) in.take(2 * (has(kHasOneNormal) ? 1 : vertices));
}

void read_tail(ByteReader& in, OgzVersion version, uint8_t first_byte, OgzNode& node) {
  constexpr uint8_t kHasSurfaces = 0x20, kHasMaterial = 0x40, kIsMerged = 0x80;
  for (const Face face :
       {Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z, Face::neg_y, Face::pos_y}) {
    node.textures[static_cast<int>(face)] = in.read<uint16_t>();
  }
  if (version.is_up_to(31)) return read_old_tail(in, version, first_byte, node);
  if ((first_byte & kHasMaterial) != 0) read_material(in, version, node);
  if ((first_byte & kIsMerged) != 0) in.take(1);
  if ((first_byte & kHasSurfaces) == 0) return;
  const auto faces = in.read<uint8_t>();
  in.take(1);  // how many vertices they have
  for (int left = std::popcount(faces & kAllFaces); left > 0; --left) skip_surface(in, version);
}

// The engines empty a cube that is flat, or that has an edge which ends before it starts.
NodeType type_with_edges(const std::array<uint8_t, 12>& edges) {
  bool is_whole = true;
  for (size_t first = 0; first < edges.size(); first += 4) {
    bool is_flat = true;
    for (const uint8_t edge : std::span(edges).subspan(first, 4)) {
      const int start = edge & 0xF;
      const int end = edge >> 4;
      if (end > 8 || end < start) return NodeType::empty;
      is_flat = is_flat && start == end;
      is_whole = is_whole && edge == kWholeEdge;
    }
    if (is_flat) return NodeType::empty;
  }
  return is_whole ? NodeType::solid : NodeType::deformed;
}

struct OctreeReader {
  ByteReader& in;
  OgzVersion version;
  std::vector<OgzNode> nodes;

  // `level` is the logarithm of the node's size.
  Result<> read_children(size_t parent, int level) {
    if (level <= -kMostLevelsBelowAUnit) return fail("the map is damaged: its octree is too deep");
    if (nodes.size() + 8 > kMaxOgzNodes) {
      return fail("the map has more than the limit of ", kMaxOgzNodes, " cubes");
    }
    const size_t first = nodes.size();
    nodes.resize(first + 8);
    for (const int child : {0, 1, 4, 5, 2, 3, 6, 7}) {
      if (Result<> read = read_node(first + child, level - 1); !read) return read;
    }
    if (level > 0) {
      nodes[parent] = {static_cast<uint32_t>(first), NodeType::subdivided};
    } else {
      nodes[parent] = {.type = NodeType::solid, .textures = nodes[first].textures};
      nodes.resize(first);
    }
    return {};
  }

  Result<> read_node(size_t index, int level) {
    const auto first_byte = in.read<uint8_t>();
    if (in.overrun()) return fail("the octree is cut short");
    const auto code = NodeCode(first_byte & 7);
    if (code > (version.is_tesseract ? NodeCode::deformed : NodeCode::level_of_detail)) {
      return fail("the map is damaged: a cube has the unknown type ", first_byte & 7);
    }
    if (code == NodeCode::subdivided) return read_children(index, level);
    OgzNode& node = nodes[index];
    if (code == NodeCode::solid) node.type = NodeType::solid;
    if (code == NodeCode::deformed) {
      for (uint8_t& edge : node.edges) edge = in.read<uint8_t>();
      node.type = type_with_edges(node.edges);
    }
    read_tail(in, version, first_byte, node);
    return code == NodeCode::level_of_detail ? read_children(index, level) : Result<>();
  }
};

}  // namespace

Result<std::vector<OgzNode>> read_octree(ByteReader& in, OgzVersion version, int world_size) {
  OctreeReader reader{in, version, std::vector<OgzNode>(1)};
  const int level = std::countr_zero(static_cast<unsigned>(world_size));
  return reader.read_children(0, level).map([&] { return std::move(reader.nodes); });
}

}  // namespace qek::importer
