#pragma once

#include "frontends/render/gl.hpp"
#include "frontends/render/shapes/shapes.hpp"

namespace qek::render {

// One list of shapes on the GPU.
class ShapeBuffer {
 public:
  void upload(const Shapes& shapes) {
    triangles_.stream(shapes.storage(), shapes.vertices().size());
  }

 private:
  friend class ShapePass;
  static constexpr gl::VertexLayout kLayout{sizeof(ShapeVertex), GL_UNSIGNED_BYTE,
                                            offsetof(ShapeVertex, paint),
                                            offsetof(ShapeVertex, falloff)};
  gl::Triangles triangles_{kLayout};
};

// Draws shapes with the caller's blending and depth test.
class ShapePass {
 public:
  ShapePass();
  void draw(const ShapeBuffer& shapes, const View& view, float opacity = 1) const;

 private:
  gl::Program program_;
  GLint from_eye_ = program_.uniform("u_from_eye");
  GLint opacity_ = program_.uniform("u_opacity");
};

}  // namespace qek::render
