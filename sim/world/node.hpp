#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <utility>

#include "sim/assert.hpp"
#include "sim/world/space.hpp"

namespace qek {

enum class NodeType : uint8_t { empty, solid, deformed, subdivided };

using Faces = std::array<uint8_t, kFaceCount>;  // a material for each Face
using Corners = std::array<int8_t, 8>;          // see sim/world/shape.hpp

constexpr Faces all_faces(uint8_t material) {
  return {material, material, material, material, material, material};
}

// An immutable subtree of the octree; a world is its root. Copies share their memory and may cross
// threads. Equal siblings always merge, so equal worlds have equal bytes and equal hashes.
class Node {
 public:
  using Children = std::array<Node, 8>;  // indexed by x + 2y + 4z

  Node() = default;  // empty
  static Node solid(Faces faces);
  static Node deformed(Corners corners, Faces faces);
  static Node subdivided(Children children);

  Node(const Node& other) : bits_(other.bits_) {
    if (is_shared()) shared()->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Node(Node&& other) noexcept : bits_(std::exchange(other.bits_, 0)) {}
  Node& operator=(Node other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Node() {
    if (is_shared()) release();
  }

  NodeType type() const { return NodeType(bits_ & kTypeMask); }
  bool is_empty() const { return bits_ == 0; }
  bool is_subdivided() const { return type() == NodeType::subdivided; }

  Faces faces() const;             // of a solid or deformed node
  const Corners& corners() const;  // of a deformed node
  const Children& children() const;
  const Node& child(int index) const { return children()[index]; }
  uint8_t occupied_children() const;  // a bit for each child that is not empty

  int levels() const;  // of subdivision below this node; 0 for a leaf

  uint64_t hash() const { return is_shared() ? shared()->hash : bits_; }
  // Two slopes that differ both in shape and in materials can have one hash, which recordings and
  // packets hold and so cannot change. This tells them apart, by the slopes' materials alone.
  uint32_t slope_hash() const { return is_shared() ? shared()->slope_hash : 0; }
  uint32_t cmap_bytes() const;  // of this subtree, without the file's header

  bool operator==(const Node& other) const {
    return bits_ == other.bits_ || (hash() == other.hash() && slope_hash() == other.slope_hash());
  }

 private:
  struct Shared {
    std::atomic<uint32_t> owners{1};
    uint32_t cmap_bytes = 0;
    uint64_t hash = 0;
    uint32_t slope_hash = 0;
  };
  struct Slope;
  struct Branch;

  // Most nodes are empty or solid, and those need no memory of their own: the low bits hold the
  // type, and the rest either six materials or the address of a Slope or Branch.
  static constexpr uint64_t kTypeMask = 3;

  Node(NodeType type, Shared* shared);
  bool is_shared() const { return type() >= NodeType::deformed; }
  Shared* shared() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the tagged address described above.
    return reinterpret_cast<Shared*>(static_cast<uintptr_t>(bits_ & ~kTypeMask));
  }
  void release();

  uint64_t bits_ = 0;
};

struct Node::Slope : Shared {
  Corners corners{};
  Faces faces{};
};

struct Node::Branch : Shared {
  uint8_t occupied = 0;
  uint8_t levels = 0;
  Children children;
};

inline const Corners& Node::corners() const {
  QEK_ASSERT(type() == NodeType::deformed);
  return static_cast<Slope*>(shared())->corners;
}

inline const Node::Children& Node::children() const {
  QEK_ASSERT(is_subdivided());
  return static_cast<Branch*>(shared())->children;
}

inline uint8_t Node::occupied_children() const {
  QEK_ASSERT(is_subdivided());
  return static_cast<Branch*>(shared())->occupied;
}

}  // namespace qek
