#pragma once

#include <memory>

#include "frontends/render/renderer.hpp"
#include "schemas/bytes.hpp"
#include "schemas/result.hpp"

namespace qek::photo {

struct Picture {
  render::Viewport size;
  Bytes rgba;  // the top row first

  render::Colour at(int x, int y) const;
  Bytes to_png() const;
  Bytes to_jpeg() const;
};

// An OpenGL ES context with no window, current for as long as it lives.
class Canvas {
 public:
  static Result<std::unique_ptr<Canvas>> open(render::Viewport size, int depth_bits = 24);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  // Draws the scene, again if need be until the whole world is there.
  Picture shoot(render::Renderer& renderer, const client::Scene& scene,
                render::Frame frame = {}) const;

 private:
  Canvas(void* display, render::Viewport size) : display_(display), size_(size) {}

  void* display_;
  render::Viewport size_;
  unsigned sampled_ = 0;  // the framebuffer that is drawn into
  unsigned resolved_ = 0;
};

}  // namespace qek::photo
