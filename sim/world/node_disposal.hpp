#pragma once

#include <utility>
#include <vector>

#include "sim/world/node.hpp"

namespace qek {

// Freeing a large map takes a tenth of a second, and falls to whoever lets go of it last. While one
// of these lives, large subtrees that its thread lets go of come here instead, to be freed on a
// thread that has the time.
class NodeDisposal {
 public:
  static constexpr uint32_t kLeastCmapBytes = 1024;

  NodeDisposal();
  ~NodeDisposal();
  NodeDisposal(const NodeDisposal&) = delete;
  NodeDisposal& operator=(const NodeDisposal&) = delete;

  std::vector<Node> take() { return std::exchange(nodes_, {}); }

 private:
  friend class Node;

  std::vector<Node> nodes_;
};

}  // namespace qek
