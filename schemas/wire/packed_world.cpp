#include "schemas/wire/packed_world.hpp"

#include <unordered_map>

#include "sim/map.hpp"

namespace qek::wire {
namespace {

constexpr size_t kFirstRepeat = static_cast<size_t>(NodeType::subdivided) + 1;

struct WorldPacker {
  struct Spelt {
    const Node* node;
    size_t number;  // how many had been spelt out by then
  };

  Encoder& encoder;
  std::unordered_map<uint64_t, Spelt> by_hash;
  size_t count = 0;

  void put(const Node& node) {
    if (node.is_empty()) return encoder.put(node);
    const auto known = by_hash.find(node.hash());
    if (known != by_hash.end() && *known->second.node == node) {
      return encoder.put_length(kFirstRepeat + count - known->second.number);
    }
    if (node.is_subdivided()) {
      encoder.put(node.type());
      for (const Node& child : node.children()) put(child);
    } else {
      encoder.put(node);
    }
    by_hash[node.hash()] = {&node, ++count};
  }
};

struct WorldUnpacker {
  Decoder& decoder;
  std::vector<Node> spelt;

  Node get(int size) {
    const ByteReader start = decoder.in;
    const size_t tag = decoder.get_length();
    if (tag >= kFirstRepeat) return repeat(tag - kFirstRepeat, size);
    Node node;
    if (NodeType(tag) == NodeType::subdivided) {
      node = get_children(size);
    } else {
      decoder.in = start;
      decoder.take_result(read_node(decoder.in, kCellSize), node);
    }
    if (!node.is_empty()) spelt.push_back(node);
    return node;
  }

  Node repeat(size_t back, int size) {
    if (back >= spelt.size()) return refuse("it repeats a node that it never gave");
    const Node& node = spelt[spelt.size() - 1 - back];
    return size >> node.levels() < kCellSize ? refuse("it divides a 2-unit cell") : node;
  }

  Node get_children(int size) {
    if (size <= kCellSize) return refuse("it divides a 2-unit cell");
    Node::Children children;
    for (Node& child : children) {
      child = get(size / 2);
      if (decoder.has_failed()) return {};
    }
    // Checked at each level, since a few repeats can stand for more bytes than a size can count.
    Node node = Node::subdivided(std::move(children));
    return node.cmap_bytes() > kMaxCmapBytes - kCmapHeaderBytes
               ? refuse("the map is larger than 32 MiB")
               : node;
  }

  Node refuse(std::string_view reason) {
    decoder.reject(reason);
    return {};
  }
};

}  // namespace

void put_packed_world(Encoder& encoder, const Node& world) { WorldPacker{encoder}.put(world); }

Node get_packed_world(Decoder& decoder) { return WorldUnpacker{decoder}.get(kWorldSize); }

}  // namespace qek::wire
