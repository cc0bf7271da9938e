#pragma once

#include <bitset>
#include <optional>

#include "frontends/render/world/world_mesh.hpp"

namespace qek::render {

// The floor plane in tiles, less those that the world hides: software WebGL shades even the pixels
// that fail the depth test.
class FloorPlane {
 public:
  static constexpr int8_t kMaterial = kMaterialCount;  // one past the palette

  void update(const Node& world);
  void draw() const {
    if (faces_) faces_->draw();
  }

 private:
  static constexpr int kTileSize = 64;
  static constexpr int kTilesAcross = kWorldSize / kTileSize;
  using Tiles = std::bitset<size_t{kTilesAcross} * kTilesAcross>;

  std::optional<Node> world_;
  Tiles shown_;
  std::optional<FaceBuffer> faces_;
};

}  // namespace qek::render
