#include "sim/world/node.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "sim/world/node_disposal.hpp"

namespace qek {
namespace {

constexpr int kMaterialShift = 8;  // the type has the lowest byte
constexpr uint32_t kTypeBytes = 1;

thread_local NodeDisposal* thread_disposal = nullptr;

}  // namespace

NodeDisposal::NodeDisposal() {
  QEK_ASSERT(thread_disposal == nullptr);
  thread_disposal = this;
}

NodeDisposal::~NodeDisposal() { thread_disposal = nullptr; }

Node::Node(NodeType type, Shared* shared)
    : bits_(reinterpret_cast<uintptr_t>(shared) | static_cast<uint64_t>(type)) {}

Node Node::solid(Faces faces) {
  uint64_t materials = 0;
  std::memcpy(&materials, faces.data(), faces.size());
  Node node;
  node.bits_ = materials << kMaterialShift | static_cast<uint64_t>(NodeType::solid);
  return node;
}

Node Node::deformed(Corners corners, Faces faces) {
  auto* slope = new Slope;
  slope->corners = corners;
  slope->faces = faces;
  slope->cmap_bytes = kTypeBytes + sizeof corners + sizeof faces;
  slope->hash = XXH3_64bits_withSeed(corners.data(), corners.size(), solid(faces).hash());
  slope->slope_hash = static_cast<uint32_t>(XXH3_64bits(faces.data(), faces.size()));
  return {NodeType::deformed, slope};
}

Node Node::subdivided(Children children) {
  const auto equals_first = [&](const Node& child) { return child.bits_ == children[0].bits_; };
  if (!children[0].is_shared() && std::all_of(children.begin(), children.end(), equals_first)) {
    return children[0];
  }
  auto* branch = new Branch;
  std::array<uint64_t, 8> hashes{};
  std::array<uint32_t, 8> slope_hashes{};
  branch->cmap_bytes = kTypeBytes;
  for (size_t i = 0; i < children.size(); ++i) {
    hashes[i] = children[i].hash();
    slope_hashes[i] = children[i].slope_hash();
    branch->cmap_bytes += children[i].cmap_bytes();
    branch->levels = static_cast<uint8_t>(std::max<int>(branch->levels, children[i].levels() + 1));
    if (!children[i].is_empty()) branch->occupied |= 1U << i;
  }
  branch->hash = XXH3_64bits(hashes.data(), sizeof hashes);
  branch->slope_hash = static_cast<uint32_t>(XXH3_64bits(slope_hashes.data(), sizeof slope_hashes));
  branch->children = std::move(children);
  return {NodeType::subdivided, branch};
}

void Node::release() {
  if (shared()->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  if (shared()->cmap_bytes >= NodeDisposal::kLeastCmapBytes && thread_disposal != nullptr) {
    shared()->owners.store(1, std::memory_order_relaxed);
    thread_disposal->nodes_.push_back(std::move(*this));
  } else if (is_subdivided()) {
    delete static_cast<Branch*>(shared());
  } else {
    delete static_cast<Slope*>(shared());
  }
}

Faces Node::faces() const {
  if (type() == NodeType::deformed) return static_cast<Slope*>(shared())->faces;
  const uint64_t materials = bits_ >> kMaterialShift;
  Faces faces;
  std::memcpy(faces.data(), &materials, faces.size());
  return faces;
}

int Node::levels() const { return is_subdivided() ? static_cast<Branch*>(shared())->levels : 0; }

uint32_t Node::cmap_bytes() const {
  if (is_shared()) return shared()->cmap_bytes;
  return is_empty() ? kTypeBytes : kTypeBytes + sizeof(Faces);
}

}  // namespace qek
