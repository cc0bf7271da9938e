#pragma once

#include "frontends/mesh/density.hpp"
#include "frontends/render/gl.hpp"

namespace qek::render {

// The world's density field on the GPU. WebGL 1 has no 3D textures, so its layers lie side by side
// in a flat one.
class CornerShade {
 public:
  static constexpr int kTextureUnit = 1;

  CornerShade();
  void update(const Node& world);

  // GLSL: `vec3 probe_at(vec3 point, vec3 normal)` for a vertex shader, and
  // `float enclosure(vec3 probe)`, from 0 in the open to 1, for a fragment shader.
  static std::string vertex_source();
  static std::string fragment_source();

 private:
  mesh::DensityField field_;
  gl::Texture layers_;
};

}  // namespace qek::render
