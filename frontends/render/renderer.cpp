#include "frontends/render/renderer.hpp"

#include <cmath>

#include "frontends/render/entities/effects.hpp"
#include "frontends/render/entities/figures.hpp"
#include "frontends/render/shapes/overlay.hpp"
#include "frontends/render/shapes/shape_pass.hpp"
#include "frontends/render/shapes/sky.hpp"
#include "frontends/render/shapes/zones.hpp"
#include "frontends/render/world/world_pass.hpp"

namespace qek::render {

struct Renderer::Passes {
  void build_shapes(const client::Scene& scene, const View& view, const Frame& frame);
  void draw_opaque(const client::Scene& scene, const View& view, const Frame& frame);
  void draw_blended(const View& view);

  ShapePass shapes;  // first, or its program would wait while the world's textures are cleared
  WorldPass world;
  Figures figures;
  Effects effects;
  Layers layers;
  ShapeBuffer solid, blended, zones, overlay, sky;
  client::LifeSizeScene life_size;
  View life_size_view;
  float pattern_seconds = 0;
  std::optional<Colour> painted_sky;
};

void Renderer::Passes::build_shapes(const client::Scene& scene, const View& view,
                                    const Frame& frame) {
  life_size.follow(scene);
  life_size_view = View(life_size.camera, frame.viewport, life_size.world().size());
  for (Shapes* layer : {&layers.solid, &layers.blended}) layer->begin(life_size_view);
  for (Shapes* layer : {&layers.zones, &layers.overlay}) layer->begin(view);
  figures.add(layers, life_size, frame.seconds);
  effects.set_share(frame.effects);
  effects.add(layers, life_size, frame.seconds);
  pattern_seconds = glm::fract(pattern_seconds + frame.seconds);
  add_zones(layers.zones, scene, pattern_seconds);
  if (scene.editing) add_overlay(layers.overlay, scene);
  solid.upload(layers.solid);
  blended.upload(layers.blended);
  zones.upload(layers.zones);
  overlay.upload(layers.overlay);
  if (painted_sky != frame.sky) sky.upload(paint_sky(frame.sky));
  painted_sky = frame.sky;
}

// From near to far, so that each pixel is shaded as few times as can be.
void Renderer::Passes::draw_opaque(const client::Scene& scene, const View& view,
                                   const Frame& frame) {
  glViewport(0, 0, frame.viewport.width, frame.viewport.height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  shapes.draw(solid, life_size_view);
  Flashes flashes = effects.flashes(life_size_view.eye);
  for (Flash& flash : flashes) {
    flash.position *= scene.rules.scale;
    flash.radius *= scene.rules.scale;
  }
  world.draw(scene, view, frame.sky, flashes);
}

void Renderer::Passes::draw_blended(const View& view) {
  constexpr float kHiddenOpacity = 0.3F;
  glEnable(GL_BLEND);
  glDepthRangef(1, 1);  // behind everything
  shapes.draw(sky, view);
  glDepthRangef(0, 1);
  world.draw_paste_preview(view);

  glDepthMask(GL_FALSE);
  shapes.draw(zones, view);
  shapes.draw(blended, life_size_view);
  glDepthFunc(GL_GREATER);
  shapes.draw(overlay, view, kHiddenOpacity);
  glDepthFunc(GL_LEQUAL);
  shapes.draw(overlay, view);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
}

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDisable(GL_DITHER);  // it would spoil the heights in the shadow texture
}

Renderer::~Renderer() = default;

void Renderer::draw(const client::Scene& scene, const Frame& frame) {
  const View view(scene.camera, frame.viewport);
  // Only when need be, since its numbers reach JavaScript by value; see gl::set.
  if (passes_->world.update(scene) || passes_->painted_sky != frame.sky) {
    glClearColor(frame.sky.r, frame.sky.g, frame.sky.b, 1);
  }
  passes_->build_shapes(scene, view, frame);
  passes_->draw_opaque(scene, view, frame);
  passes_->draw_blended(view);
}

bool Renderer::is_world_complete() const { return passes_->world.is_complete(); }

void Renderer::clear_effects() { passes_->effects.clear(); }

}  // namespace qek::render
