#include "schemas/import/vox/scene_graph.hpp"

#include <algorithm>
#include <cmath>

namespace qek::importer {
namespace {

constexpr int kDeepestGraph = 256;
constexpr int kFarthestMove = 1 << 20;  // so that no sum of moves overflows

// The values in a dictionary that matter here.
struct Attributes {
  std::string_view hidden, rotation, translation;
};

Attributes read_attributes(ByteReader& in) {
  Attributes found;
  for (auto left = in.read<uint32_t>(); left > 0 && !in.overrun(); --left) {
    const std::string_view key = text_of(in.take(in.read<uint32_t>()));
    const std::string_view value = text_of(in.take(in.read<uint32_t>()));
    if (key == "_hidden") found.hidden = value;
    if (key == "_r") found.rotation = value;
    if (key == "_t") found.translation = value;
  }
  return found;
}

// Takes the first word off `text`.
std::optional<int> take_integer(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(word.size());
  const std::optional<double> number = parse_number(word);
  if (!number || std::abs(*number) > kFarthestMove) return std::nullopt;
  return static_cast<int>(*number);
}

Result<Transform> transform_of(const Attributes& frame) {
  Transform transform;
  std::string_view rest = frame.translation;
  for (int axis = 0; axis < 3 && !frame.translation.empty(); ++axis) {
    const std::optional<int> move = take_integer(rest);
    if (!move) return fail("the file is damaged: ", in_quotes(frame.translation), " is no move");
    transform.translation[axis] = *move;
  }
  if (rest = frame.rotation; rest.empty()) return transform;
  const int bits = take_integer(rest).value_or(0);
  const int first = bits & 3;
  const int second = bits >> 2 & 3;
  if (first == 3 || second == 3 || first == second) {
    return fail("the file is damaged: ", in_quotes(frame.rotation), " is no rotation");
  }
  transform.columns = {first, second, 3 - first - second};
  transform.signs = 1 - 2 * (bits >> IVec3(4, 5, 6) & 1);
  return transform;
}

Transform combined(const Transform& outer, const Transform& inner) {
  return {glm::abs(outer.turned(inner.columns)), outer.turned(inner.signs),
          outer.turned(inner.translation) + outer.translation};
}

}  // namespace

struct SceneGraph::Walk {
  const std::vector<Model>& models;
  Vox& vox;
  size_t nodes = 0;
  size_t voxels = 0;

  Result<> place(int32_t model, const Transform& transform) {
    if (static_cast<size_t>(model) >= models.size()) {
      return fail("the file is damaged: it places model ", model, ", which it lacks");
    }
    voxels += models[model].voxels.size() / 4;
    if (voxels > kMaxPlacedVoxels) {
      return fail("the scene's instances hold more than the limit of ", kMaxPlacedVoxels,
                  " voxels");
    }
    vox.placements.push_back({models[model], transform});
    return {};
  }
};

Result<> SceneGraph::read_chunk(std::string_view id, ByteReader& in) {
  if (id != "nTRN" && id != "nGRP" && id != "nSHP" && id != "LAYR") return {};
  const auto number = in.read<int32_t>();
  SceneNode node{.is_hidden = read_attributes(in).hidden == "1"};
  if (nodes_.size() + hidden_layers_.size() >= kMaxSceneNodes) {
    return fail("the scene has more than the limit of ", kMaxSceneNodes, " nodes");
  }
  if (id == "LAYR") {
    if (node.is_hidden) hidden_layers_.insert(number);
    return {};
  }
  if (id == "nSHP") {
    read_shape(in, node);
  } else if (id == "nGRP") {
    for (auto left = in.read<uint32_t>(); left > 0 && !in.overrun(); --left) {
      node.children.push_back(in.read<int32_t>());
    }
  } else if (Result<> read = read_transform(in, node); !read) {
    return read;
  }
  nodes_[number] = std::move(node);
  return {};
}

Result<> SceneGraph::read_transform(ByteReader& in, SceneNode& node) {
  node.children = {in.read<int32_t>()};
  in.read<int32_t>();  // reserved
  node.layer = in.read<int32_t>();
  const auto frames = in.read<int32_t>();
  if (frames <= 0) return {};
  later_frames_ = std::max<size_t>(later_frames_, frames - 1);
  return transform_of(read_attributes(in)).map([&](const Transform& first) {
    node.transform = first;
  });
}

void SceneGraph::read_shape(ByteReader& in, SceneNode& node) {
  const auto frames = in.read<int32_t>();
  if (frames <= 0) return;
  later_frames_ = std::max<size_t>(later_frames_, frames - 1);
  node.model = in.read<int32_t>();
}

Result<> SceneGraph::visit(int32_t id, const Transform& outer, int depth, Walk& walk) const {
  const auto found = nodes_.find(id);
  if (found == nodes_.end()) return fail("the file is damaged: its scene lacks node ", id);
  if (depth > kDeepestGraph) {
    return fail("the scene graph has a cycle, or is deeper than the limit of ", kDeepestGraph);
  }
  if (++walk.nodes > kMaxSceneNodes) {
    return fail("the scene's instances come to more than the limit of ", kMaxSceneNodes, " nodes");
  }
  const SceneNode& node = found->second;
  if (node.is_hidden || hidden_layers_.contains(node.layer)) {
    ++walk.vox.hidden_objects;
    return {};
  }
  const Transform transform = combined(outer, node.transform);
  if (node.model) return walk.place(*node.model, transform);
  for (const int32_t child : node.children) {
    if (Result<> placed = visit(child, transform, depth + 1, walk); !placed) return placed;
  }
  return {};
}

Result<> SceneGraph::place(const std::vector<Model>& models, Vox& vox) const {
  Walk walk{models, vox};
  if (nodes_.empty()) {
    // Before there were scene graphs, a file's models were the frames of an animation.
    vox.later_frames = models.size() - 1;
    return walk.place(0, {.translation = models[0].size / 2});
  }
  vox.later_frames = later_frames_;
  return visit(nodes_.begin()->first, {}, 0, walk);
}

}  // namespace qek::importer
