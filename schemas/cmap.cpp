#include "schemas/cmap.hpp"

#include "schemas/file_kind.hpp"
#include "sim/map.hpp"

namespace qek {
namespace {

constexpr std::string_view kCmapMagic = "CMAP";
constexpr uint16_t kCmapVersion = 2;

template <class Array>
Array read_array(ByteReader& reader) {
  Array values{};
  for (auto& value : values) value = reader.read<typename Array::value_type>();
  return values;
}

// Returns an empty node after setting `error`.
Node read_subtree(ByteReader& reader, int size, std::string& error) {
  const size_t offset = reader.offset();
  const auto type = reader.read<uint8_t>();
  switch (NodeType(type)) {
    case NodeType::empty: return {};
    case NodeType::solid: return Node::solid(read_array<Faces>(reader));
    case NodeType::deformed: {
      const auto corners = read_array<Corners>(reader);
      return Node::deformed(corners, read_array<Faces>(reader));
    }
    case NodeType::subdivided: {
      if (size <= kCellSize) {
        error = concat("the node at byte ", offset, " divides a 2-unit cell");
        return {};
      }
      Node::Children children;
      for (Node& child : children) {
        child = read_subtree(reader, size / 2, error);
        if (!error.empty()) return {};
      }
      return Node::subdivided(std::move(children));
    }
  }
  error = concat("unknown node type ", type, " at byte ", offset);
  return {};
}

}  // namespace

void append_node(Bytes& out, const Node& node) {
  out.push_back(static_cast<uint8_t>(node.type()));
  if (node.is_subdivided()) {
    for (const Node& child : node.children()) append_node(out, child);
  } else if (!node.is_empty()) {
    if (node.type() == NodeType::deformed) {
      for (const int8_t offset : node.corners()) append_number(out, offset);
    }
    append_bytes(out, node.faces());
  }
}

Result<Node> read_node(ByteReader& reader, int size) {
  std::string error;
  Node node = read_subtree(reader, size, error);
  if (!error.empty()) return fail(error);
  if (reader.overrun()) return fail("the map is cut short at byte ", reader.offset());
  return node;
}

Bytes encode_cmap(const Node& world) {
  Bytes out(kCmapMagic.begin(), kCmapMagic.end());
  out.reserve(kCmapHeaderBytes + world.cmap_bytes());
  append_number(out, kCmapVersion);
  out.push_back(kWorldLog2);
  out.resize(kCmapHeaderBytes);
  append_node(out, world);
  return out;
}

Result<Node> decode_cmap(ByteView bytes) {
  if (bytes.empty()) return fail("the map is empty");
  if (bytes.size() > kMaxCmapBytes) return fail("the map is larger than 32 MiB");
  ByteReader reader(bytes);
  if (text_of(reader.take(kCmapMagic.size())) != kCmapMagic) {
    const std::string_view kind = describe_file_kind(bytes);
    return fail("not a .cmap: it ", kind.empty() ? "does not start with CMAP" : "is ", kind);
  }
  if (bytes.size() < kCmapHeaderBytes) return fail("the map is cut short inside its header");
  if (const auto version = reader.read<uint16_t>(); version != kCmapVersion) {
    return fail(".cmap version ", version, " is not supported; this build reads ", kCmapVersion);
  }
  if (const auto log2 = reader.read<uint8_t>(); log2 != kWorldLog2) {
    return fail("the map's world is 2^", log2, " units wide, not 2^", kWorldLog2);
  }
  reader.take(kCmapHeaderBytes - reader.offset());
  Result<Node> world = read_node(reader);
  if (world && reader.remaining() > 0) {
    return fail(reader.remaining(), " stray bytes follow the map, at byte ", reader.offset());
  }
  return world;
}

}  // namespace qek
