#pragma once

#include <map>
#include <optional>
#include <set>

#include "schemas/import/vox/vox.hpp"

namespace qek::importer {

// The chunks that place a file's models.
class SceneGraph {
 public:
  // Does nothing with a chunk that is not the graph's.
  Result<> read_chunk(std::string_view id, ByteReader& in);

  // Fills in the placements, and counts what is left out.
  Result<> place(const std::vector<Model>& models, Vox& vox) const;

 private:
  struct SceneNode {
    Transform transform;
    std::vector<int32_t> children;
    std::optional<int32_t> model;
    int32_t layer = -1;
    bool is_hidden = false;
  };
  struct Walk;

  Result<> read_transform(ByteReader& in, SceneNode& node);
  void read_shape(ByteReader& in, SceneNode& node);
  Result<> visit(int32_t id, const Transform& outer, int depth, Walk& walk) const;

  std::map<int32_t, SceneNode> nodes_;
  std::set<int32_t> hidden_layers_;
  size_t later_frames_ = 0;
};

}  // namespace qek::importer
