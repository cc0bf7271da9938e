#include "frontends/render/shapes/shape_pass.hpp"

namespace qek::render {
namespace {

constexpr const char* kShapeVertexShader = R"(
attribute vec3 a_position;
attribute vec4 a_first;   // paint
attribute vec3 a_second;  // falloff
uniform mat4 u_from_eye;
uniform float u_opacity;
varying vec4 v_paint;
varying vec3 v_falloff;
void main() {
  gl_Position = u_from_eye * vec4(a_position, 1.0);
  v_paint = a_first * (u_opacity / 255.0);
  v_falloff = a_second;
})";

constexpr const char* kShapeFragmentShader = R"(
precision mediump float;
varying vec4 v_paint;
varying vec3 v_falloff;
void main() {
  float inside = clamp((1.0 - dot(v_falloff.xy, v_falloff.xy)) * v_falloff.z, 0.0, 1.0);
  gl_FragColor = v_paint * (inside * inside);
})";

}  // namespace

ShapePass::ShapePass() : program_(kShapeVertexShader, kShapeFragmentShader) {}

void ShapePass::draw(const ShapeBuffer& shapes, const View& view, float opacity) const {
  if (shapes.triangles_.is_empty()) return;
  program_.use();
  gl::set(from_eye_, view.from_eye);
  gl::set(opacity_, opacity);
  shapes.triangles_.draw();
}

}  // namespace qek::render
