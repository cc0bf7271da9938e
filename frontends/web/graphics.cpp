#include "frontends/web/graphics.hpp"

#include <GLES2/gl2.h>
#include <emscripten/html5.h>

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/page.hpp"

// clang-format off
EM_JS(void, js_buffer_data, (GLenum target, GLsizeiptr size, const void* data, GLenum usage), {
  const isEveryFrame = usage === GLctx.DYNAMIC_DRAW;
  GLctx.bufferData(target, isEveryFrame ? Module["viewAtLeast"](HEAPU8, data, size)
                                        : HEAPU8.subarray(data, data + size), usage);
});
// clang-format on

// In place of Emscripten's, which leaves a view for the garbage collector at each call.
extern "C" void glBufferData(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
  js_buffer_data(target, size, data, usage);
}

namespace qek::web {
namespace {

EMSCRIPTEN_WEBGL_CONTEXT_HANDLE gl_context = 0;
std::unique_ptr<Renderer> current_renderer;

}  // namespace

Renderer* renderer() { return current_renderer.get(); }

void draw_scene(const client::Scene& scene, Viewport viewport, float seconds) {
  const Frame frame{viewport, seconds, page().settings.sky.value_or(kDefaultSky)};
  if (current_renderer) current_renderer->draw(scene, frame);
}

// False if the browser has no WebGL.
QEK_EXPORT bool start_graphics() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.alpha = false;
  attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
  gl_context = emscripten_webgl_create_context("#view", &attributes);
  if (gl_context <= 0) return false;
  emscripten_webgl_make_context_current(gl_context);
  current_renderer = std::make_unique<Renderer>();
  return true;
}

QEK_EXPORT void stop_graphics() {
  current_renderer.reset();
  emscripten_webgl_destroy_context(gl_context);
}

}  // namespace qek::web
