#include "frontends/render/world/corner_shade.hpp"

#include <vector>

namespace qek::render {
namespace {

constexpr int kLayerTexels = mesh::DensityField::kVoxels;
constexpr int kLayersAcross = 16;
constexpr int kAtlasWidth = kLayerTexels * kLayersAcross;
constexpr int kAtlasHeight = kLayerTexels * kLayerTexels / kLayersAcross;

// A voxel and a half out, the blur no longer reaches a flat surface's own geometry.
constexpr const char* kProbeSource = R"(
vec3 probe_at(vec3 point, vec3 normal) { return point / kVoxelSize + normal * 1.5; })";

constexpr const char* kEnclosureSource = R"(
uniform sampler2D u_density;
float density_at(vec2 place, float layer) {
  float row = floor(layer / kLayersAcross);
  vec2 corner = vec2(layer - row * kLayersAcross, row) * kLayerTexels;
  return texture2D(u_density, (corner + place) / kAtlas.xy).r;
}
float enclosure(vec3 probe) {
  probe = clamp(probe, 0.5, kLayerTexels - 0.51);
  float layer = floor(probe.y - 0.5);
  float density = mix(density_at(probe.xz, layer), density_at(probe.xz, layer + 1.0),
                      probe.y - 0.5 - layer);
  // A surface off the voxel grid finds a little of itself.
  return clamp(density * 1.15 - 0.05, 0.0, 0.8);
})";

}  // namespace

std::string CornerShade::vertex_source() {
  return gl::constant("kVoxelSize", mesh::DensityField::kVoxelSize) + kProbeSource;
}

std::string CornerShade::fragment_source() {
  return gl::constant("kLayerTexels", kLayerTexels) + gl::constant("kLayersAcross", kLayersAcross) +
         gl::constant("kAtlas", {kAtlasWidth, kAtlasHeight, 0}) + kEnclosureSource;
}

CornerShade::CornerShade()
    : layers_(gl::make_texture(kTextureUnit, kAtlasWidth, kAtlasHeight, GL_LUMINANCE, GL_LINEAR)) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
#ifndef __EMSCRIPTEN__  // WebGL's textures begin as zeros
  const std::vector<uint8_t> zeros(size_t{kAtlasWidth} * kAtlasHeight);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kAtlasWidth, kAtlasHeight, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                  zeros.data());
#endif
}

void CornerShade::update(const Node& world) {
  field_.update(world, [](const Box& voxels, std::span<const uint8_t> density) {
    const int x = voxels.min.y % kLayersAcross * kLayerTexels + voxels.min.x;
    const int y = voxels.min.y / kLayersAcross * kLayerTexels + voxels.min.z;
    glActiveTexture(GL_TEXTURE0 + kTextureUnit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, voxels.size().x, voxels.size().z, GL_LUMINANCE,
                    GL_UNSIGNED_BYTE, density.data());
  });
}

}  // namespace qek::render
