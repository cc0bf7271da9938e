#include "frontends/web/scene/graphics.hpp"

#include <emscripten/emscripten.h>

#include "frontends/render/gl.hpp"

// page/frame.js makes the context, so that this can be done before the program has arrived.
// clang-format off
EM_JS(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE, js_adopt_context, (const char* canvas), {
  const context = document.querySelector(UTF8ToString(canvas)).getContext("webgl");
  return context ? GL.registerContext(context, {majorVersion: 1}) : 0;
});
// clang-format on

namespace qek::web {

bool Graphics::start(const char* canvas) {
  context_ = js_adopt_context(canvas);
  if (context_ <= 0) return false;
  emscripten_webgl_make_context_current(context_);
  // Just these two: each one is a wait for the browser's GPU process.
  emscripten_webgl_enable_OES_vertex_array_object(context_);
  emscripten_webgl_enable_extension(context_, "OES_standard_derivatives");
  renderer_ = std::make_unique<render::Renderer>();
  return true;
}

void Graphics::stop() {
  renderer_.reset();
  emscripten_webgl_destroy_context(context_);
}

void Graphics::warm_up() {
  client::Scene scene;
  scene.world = Node::solid({});
  for (int size = kWorldSize; size > 1; size /= 2) scene.world = Node::subdivided({scene.world});
  renderer_->draw(scene, {{1, 1}});
  glFlush();
}

void Graphics::draw(const client::Scene& scene, const client::Settings& settings,
                    render::Viewport viewport, float seconds, float effects) {
  if (!renderer_) return;
  renderer_->draw(scene, {viewport, seconds, settings.sky.value_or(render::kDefaultSky), effects});
}

void Graphics::clear_effects() {
  if (renderer_) renderer_->clear_effects();
}

}  // namespace qek::web
