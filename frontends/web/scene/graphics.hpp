#pragma once

#include <emscripten/html5.h>

#include "frontends/client/settings.hpp"
#include "frontends/render/renderer.hpp"

namespace qek::web {

// A canvas's WebGL context and its renderer. While it is stopped, as when the browser has taken the
// context away, it draws nothing.
class Graphics {
 public:
  // `canvas` is a CSS selector. False if that canvas has no WebGL context.
  bool start(const char* canvas);
  void stop();
  // A driver finishes compiling a shader only when it first draws with it. This has it do so now,
  // by drawing a small cube on one pixel.
  void warm_up();

  // Under the player's own sky. Effects age by `seconds`, and `effects` is as in Frame.
  void draw(const client::Scene& scene, const client::Settings& settings, render::Viewport viewport,
            float seconds, float effects);
  void clear_effects();
  bool is_world_complete() const { return renderer_ && renderer_->is_world_complete(); }

 private:
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_ = 0;
  std::unique_ptr<render::Renderer> renderer_;
};

}  // namespace qek::web
