#include "frontends/render/world/world_pass.hpp"

#include "schemas/text.hpp"

namespace qek::render {
namespace {

constexpr Colour kFloorColour = colour_from_hex(0xCDCFD2);
constexpr float kSeamPixels = 0.04F;  // how far faces overlap, to close T-junctions
constexpr float kPastePreviewOpacity = 0.6F;
// Scaled about the eye, a surface keeps its pixels and changes only its depth. That puts the floor
// plane behind geometry of the same height, and a preview in front, at any distance.
constexpr float kDepthNudge = 0.001F;
// Far away, a 16-bit depth buffer cannot tell so little. This is in the buffer's own least steps.
constexpr float kDepthSteps = 2;

constexpr float kFogDistance = 1200;  // in player units

// The spacing of the grid lines in player units, and how much they darken.
constexpr float kPlayGridSize = 32;
constexpr float kPlayGridStrength = 0.11F;
constexpr float kEditGridStrength = 0.2F;

// Whatever is constant across a face is worked out here, to spare the fragment shader.
constexpr const char* kWorldVertexShader = R"(
attribute vec3 a_position;
attribute vec4 a_first;   // normal and material
attribute vec3 a_second;  // outward
uniform mat4 u_from_eye;
uniform vec3 u_eye;
uniform float u_seam;
uniform float u_depth_scale;
uniform vec3 u_sky_tint;
uniform vec3 u_grid;
uniform vec3 u_palette[9];
varying vec4 v_colour;  // and how squarely it faces the sun
varying vec3 v_ambient;
varying vec3 v_offset;
varying vec4 v_beam;    // and one grid coordinate
varying vec4 v_probe;   // and the other
void main() {
  vec3 normal = normalize(a_first.xyz);
  // Faces grow to close their seams, but back faces shrink, or they would show at every outline.
  bool is_front = dot(normal, a_position - u_eye) < 0.0;
  vec3 point = a_position + a_second * (u_seam * distance(a_position, u_eye) * (is_front ? 1.0 : -5.0));
  v_offset = point - u_eye;
  gl_Position = u_from_eye * vec4(v_offset * u_depth_scale, 1.0);

  v_colour = vec4(u_palette[int(a_first.w)], sqrt(max(dot(normal, kToSun), 0.0)));
  vec3 from_sky = vec3(0.72, 0.735, 0.80) + 0.12 * u_sky_tint;
  v_ambient = mix(vec3(0.60, 0.555, 0.54), from_sky, 0.55 + 0.45 * normal.y);
  // Walls that face away from the sun get light bounced back, warm one way and cool the other.
  vec2 away = max(-normal.xz, 0.0);
  v_ambient += vec3(0.16, 0.135, 0.10) * away.x + vec3(0.0, 0.035, 0.09) * away.y;
  v_ambient += 0.06 * max(normal.x, 0.0) + 0.02 * max(normal.z, 0.0);

  vec3 facing = abs(normal);
  bool is_level = facing.y > 0.6 * max(facing.x, facing.z);
  vec2 grid = (is_level ? point.xz : facing.x > facing.z ? point.zy : point.xy) / u_grid.x;
  v_beam = vec4(beam_at(point, normal), grid.x);
  v_probe = vec4(probe_at(point, normal), grid.y);
})";

constexpr const char* kWorldFragmentHeader = R"(#extension GL_OES_standard_derivatives : enable
precision highp float;
)";

constexpr const char* kWorldFragmentShader = R"(
uniform vec3 u_haze;
uniform vec3 u_grid;     // spacing, strength and width in pixels
uniform vec4 u_flash_a;  // from the eye, and the radius
uniform vec4 u_flash_b;
uniform vec3 u_flash_strengths;
uniform float u_opacity;
uniform float u_fog_distance;
varying vec4 v_colour;
varying vec3 v_ambient;
varying vec3 v_offset;
varying vec4 v_beam;
varying vec4 v_probe;

// Lines, and a slightly different tone for each tile. Both fade before they would shimmer.
float tiling(vec2 grid) {
  vec2 pixel = fwidth(grid) + 1e-6;
  vec2 line = clamp(u_grid.z - (0.5 - abs(fract(grid) - 0.5)) / pixel, 0.0, 1.0);
  vec2 clarity = clamp(1.25 - 5.0 * pixel, 0.0, 1.0);
  vec2 tile = floor(grid);
  float tone = fract(dot(tile, vec2(0.618, 0.293)) + tile.x * tile.y * 0.377) - 0.5;
  line *= clarity;
  return 1.0 - u_grid.y * max(line.x, line.y) + 0.04 * tone * clarity.x * clarity.y;
}

float flash(vec4 source) {
  vec3 offset = (v_offset - source.xyz) / source.w;
  float nearness = max(1.0 - dot(offset, offset), 0.0);
  return nearness * nearness;
}

void main() {
  if (!gl_FrontFacing) {  // seen only from inside, so kept cheap
    gl_FragColor = vec4(v_colour.rgb * v_ambient * 0.85, 1.0) * u_opacity;
    return;
  }
  float shade = enclosure(v_probe.xyz);
  vec3 light = v_ambient * (1.0 - shade * vec3(0.72, 0.70, 0.62));
  light += vec3(0.39, 0.325, 0.19) * (v_colour.a * sunlight(v_beam.xyz) * (1.0 - 0.6 * shade));
  vec3 colour = v_colour.rgb * light * tiling(vec2(v_beam.w, v_probe.w));
  float fire = flash(u_flash_a) * u_flash_strengths.x + flash(u_flash_b) * u_flash_strengths.y;
  colour = mix(colour, kFireColour * 0.8 + colour * 0.35, min(fire, 0.85));

  float range = length(v_offset) / u_fog_distance;
  float fog = range * range / (1.4 * range + 1.0 + range * range);
  gl_FragColor = vec4(mix(colour, u_haze, fog), 1.0) * u_opacity;
})";

}  // namespace

WorldPass::WorldPass()
    : program_(concat(gl::constant("kToSun", kToSun), SunShadows::vertex_source(),
                      CornerShade::vertex_source(), kWorldVertexShader),
               concat(kWorldFragmentHeader, gl::constant("kFireColour", kFireColour),
                      SunShadows::fragment_source(), CornerShade::fragment_source(),
                      kWorldFragmentShader)) {
  std::array<Colour, kMaterialCount + 1> colours;
  for (int material = 0; material < kMaterialCount; ++material) {
    colours[material] = kPalette[material].colour;
  }
  colours[FloorPlane::kMaterial] = kFloorColour;
  program_.use();
  glUniform3fv(program_.uniform("u_palette"), colours.size(), &colours[0].r);
  glUniform1i(program_.uniform("u_heights"), SunShadows::kTextureUnit);
  glUniform1i(program_.uniform("u_density"), CornerShade::kTextureUnit);
}

bool WorldPass::update(const client::Scene& scene) {
  const Box changed = world_.update(scene.world, scene.camera.eye);
  shadows_.redraw(world_, changed);
  corners_.update(scene.world);
  floor_.update(scene.world);
  paste_preview_.update(scene.editing ? scene.overlay.paste_preview.value_or(Node{}) : Node{},
                        scene.camera.eye);
  return !changed.empty();
}

void WorldPass::draw(const client::Scene& scene, const View& view, Colour sky,
                     const Flashes& flashes) {
  program_.use();
  gl::set(from_eye_, view.from_eye);
  gl::set(eye_, view.eye);
  gl::set(seam_, kSeamPixels * view.pixel_size / mesh::Vertex::kOutwardScale);
  gl::set(sky_tint_, sky - (sky.r + sky.g + sky.b) / 3);
  gl::set(haze_, haze_of(sky));
  gl::set(fog_distance_, kFogDistance * scene.camera.scale);
  gl::set(depth_scale_, 1);
  const float line_pixels = std::max(view.half_size.y / view.pixel_size / 400, 1.0F);
  gl::set(grid_, scene.editing
                     ? Vec3(scene.overlay.grid, kEditGridStrength, line_pixels)
                     : Vec3(kPlayGridSize * scene.rules.scale, kPlayGridStrength, line_pixels));
  for (size_t i = 0; i < flashes.size(); ++i) {
    gl::set(flash_places_[i], glm::vec4(flashes[i].position - view.eye, flashes[i].radius));
  }
  gl::set(flash_strengths_, Vec3(flashes[0].strength, flashes[1].strength, 0));

  gl::set(opacity_, 1);
  world_.draw_visible(view);
  nudge_depth(1);
  floor_.draw();
  nudge_depth(0);
}

void WorldPass::nudge_depth(float away) const {
  gl::set(depth_scale_, 1 + away * kDepthNudge);
  glPolygonOffset(0, away * kDepthSteps);
  (away != 0 ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
}

void WorldPass::draw_paste_preview(const View& view) {
  if (paste_preview_.is_empty()) return;
  program_.use();

  nudge_depth(-1);
  gl::set(opacity_, kPastePreviewOpacity);
  // Depth goes first, so that only the nearest faces are blended.
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  paste_preview_.draw_visible(view);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  paste_preview_.draw_visible(view);
  nudge_depth(0);
}

}  // namespace qek::render
