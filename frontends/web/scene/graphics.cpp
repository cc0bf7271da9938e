#include "frontends/web/scene/graphics.hpp"

namespace qek::web {

bool Graphics::start(const char* canvas) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.alpha = false;
  attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
  context_ = emscripten_webgl_create_context(canvas, &attributes);
  if (context_ <= 0) return false;
  emscripten_webgl_make_context_current(context_);
  renderer_ = std::make_unique<Renderer>();
  return true;
}

void Graphics::stop() {
  renderer_.reset();
  emscripten_webgl_destroy_context(context_);
}

void Graphics::draw(const client::Scene& scene, const client::Settings& settings, Viewport viewport,
                    float seconds, float effects) {
  if (!renderer_) return;
  renderer_->draw(scene, {viewport, seconds, settings.sky.value_or(kDefaultSky), effects});
}

void Graphics::clear_effects() {
  if (renderer_) renderer_->clear_effects();
}

}  // namespace qek::web
