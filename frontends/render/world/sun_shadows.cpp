#include "frontends/render/world/sun_shadows.hpp"

#include "frontends/render/light.hpp"

namespace qek::render {
namespace {

constexpr int kShadowTexels = 2048;
// A beam is known by where it crosses the top of the world.
constexpr Vec3 kBeamSpan{kWorldSize * (1 + kSunSlope.x), 1, kWorldSize*(1 + kSunSlope.z)};

constexpr const char* kBeamSource = R"(
vec3 beam_at(vec3 point, vec3 normal) {
  // Off the surface by more than a texel, or a wall would shadow itself.
  point += normal * vec3(1.0, 0.3, 1.0) + vec3(0.0, length(normal.xz) * max(normal.y, 0.0), 0.0);
  vec2 top = point.xz + (kWorldSize - point.y) * kSunSlope.xz;
  return vec3(top / kBeamSpan.xz, point.y);
})";

// A height is stored as whole steps in red, and the fraction of a step in green.
constexpr float kHeightStep = (kWorldSize + 1) / 255.0F;

constexpr const char* kCasterVertexShader = R"(
attribute vec3 a_position;
varying float v_height;
void main() {
  vec3 beam = beam_at(a_position, vec3(0.0));
  gl_Position = vec4(beam.xy * 2.0 - 1.0, 0.9 - 1.8 * beam.z / kWorldSize, 1.0);
  v_height = beam.z;
})";

constexpr const char* kCasterFragmentShader = R"(
varying float v_height;
void main() {
  float steps = v_height / kHeightStep;
  gl_FragColor = vec4(floor(steps) / 255.0, fract(steps), 0.0, 0.0);
})";

constexpr const char* kSunlightSource = R"(
uniform highp sampler2D u_heights;
float height_at(vec2 place) {
  return dot(texture2D(u_heights, place).rg, vec2(255.0, 1.0) * kHeightStep);
}
float sunlight(vec3 beam) {
  const vec3 reach = vec3(0.5, -0.5, 0.0) / kShadowTexels;
  vec2 weight = fract(beam.xy * kShadowTexels - 0.5);
  vec2 corner = beam.xy + (0.5 - weight) / kShadowTexels;
  vec4 lit = step(vec4(height_at(corner + reach.yy), height_at(corner + reach.yx),
                       height_at(corner + reach.xy), height_at(corner + reach.xx)), vec4(beam.z));
  vec2 rows = mix(lit.xy, lit.zw, weight.x);
  return mix(rows.x, rows.y, weight.y);
})";

// The texels whose beams pass through a box, as x and z.
Box beams_through(const Box& box) {
  const auto texel = [](Vec3 point, int height) {
    const Vec3 top = point + static_cast<float>(kWorldSize - height) * kSunSlope;
    return IVec3(horizontal(top / kBeamSpan) * float{kShadowTexels});
  };
  return {texel(box.min, box.max.y) - 1, texel(box.max, box.min.y) + 2};
}

// Runs `draw` with another framebuffer bound.
void draw_into(const gl::Framebuffer& framebuffer, auto&& draw) {
  GLint usual = 0;
#ifndef __EMSCRIPTEN__  // the page always draws on its canvas
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &usual);
#endif
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  draw();
  glBindFramebuffer(GL_FRAMEBUFFER, usual);
}

}  // namespace

std::string SunShadows::vertex_source() {
  return gl::constant("kWorldSize", kWorldSize) + gl::constant("kSunSlope", kSunSlope) +
         gl::constant("kBeamSpan", kBeamSpan) + kBeamSource;
}

std::string SunShadows::fragment_source() {
  return gl::constant("kShadowTexels", kShadowTexels) + gl::constant("kHeightStep", kHeightStep) +
         kSunlightSource;
}

SunShadows::SunShadows()
    : program_(vertex_source() + kCasterVertexShader, "precision highp float;\n" +
                                                          gl::constant("kHeightStep", kHeightStep) +
                                                          kCasterFragmentShader),
      heights_(gl::make_texture(kTextureUnit, kShadowTexels, kShadowTexels, GL_RGBA, GL_NEAREST)) {
  glBindRenderbuffer(GL_RENDERBUFFER, depth_.name());
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, kShadowTexels, kShadowTexels);
  draw_into(framebuffer_, [&] {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, heights_.name(), 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_.name());
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  });
}

void SunShadows::redraw(const WorldMesh& world, const Box& region) const {
  if (region.empty()) return;
  const Box texels = beams_through(region);
  draw_into(framebuffer_, [&] {
    glViewport(0, 0, kShadowTexels, kShadowTexels);
    glEnable(GL_SCISSOR_TEST);
    glScissor(texels.min.x, texels.min.z, texels.size().x, texels.size().z);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    program_.use();
    world.draw_where([&](const Box& bounds) { return beams_through(bounds).overlaps(texels); });
    glDisable(GL_SCISSOR_TEST);
  });
}

}  // namespace qek::render
