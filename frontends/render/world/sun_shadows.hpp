#pragma once

#include "frontends/render/world/world_mesh.hpp"

namespace qek::render {

// A texture with a texel for each sunbeam, which holds the height where the world stops it. It is
// drawn again only where the world changes. Level ground has one height across it, so it never
// shadows itself.
class SunShadows {
 public:
  static constexpr int kTextureUnit = 0;

  SunShadows();

  // Changes the viewport.
  void redraw(const WorldMesh& world, const Box& region) const;

  // GLSL: `vec3 beam_at(vec3 point, vec3 normal)` for a vertex shader, and
  // `float sunlight(vec3 beam)`, from 0 to 1, for a fragment shader.
  static std::string vertex_source();
  static std::string fragment_source();

 private:
  gl::Program program_;
  gl::Texture heights_;
  gl::Renderbuffer depth_;
  gl::Framebuffer framebuffer_;
};

}  // namespace qek::render
