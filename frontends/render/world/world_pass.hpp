#pragma once

#include "frontends/render/light.hpp"
#include "frontends/render/world/corner_shade.hpp"
#include "frontends/render/world/floor_plane.hpp"
#include "frontends/render/world/sun_shadows.hpp"
#include "frontends/render/world/world_mesh.hpp"

namespace qek::render {

// Draws the world, the floor plane and the preview of a paste.
class WorldPass {
 public:
  WorldPass();

  // Catches up with the scene's world. Changes the viewport, and says whether it has changed the
  // clear colour too.
  bool update(const client::Scene& scene);
  bool is_complete() const { return world_.is_complete(); }

  void draw(const client::Scene& scene, const View& view, Colour sky, const Flashes& flashes);
  // After `draw`, with blending on.
  void draw_paste_preview(const View& view);

 private:
  void nudge_depth(float away) const;  // 1 from the eye, -1 towards it, or 0

  gl::Program program_;
  GLint from_eye_ = program_.uniform("u_from_eye");
  GLint eye_ = program_.uniform("u_eye");
  GLint seam_ = program_.uniform("u_seam");
  GLint depth_scale_ = program_.uniform("u_depth_scale");
  GLint sky_tint_ = program_.uniform("u_sky_tint");
  GLint haze_ = program_.uniform("u_haze");
  GLint fog_distance_ = program_.uniform("u_fog_distance");
  GLint grid_ = program_.uniform("u_grid");
  GLint opacity_ = program_.uniform("u_opacity");
  std::array<GLint, 2> flash_places_{program_.uniform("u_flash_a"), program_.uniform("u_flash_b")};
  GLint flash_strengths_ = program_.uniform("u_flash_strengths");

  WorldMesh world_;
  WorldMesh paste_preview_;
  FloorPlane floor_;
  SunShadows shadows_;
  CornerShade corners_;
};

}  // namespace qek::render
