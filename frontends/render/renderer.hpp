#pragma once

#include <memory>

#include "frontends/client/scene/scene.hpp"
#include "frontends/render/palette.hpp"
#include "frontends/render/view.hpp"

namespace qek::render {

struct Frame {
  Viewport viewport;  // the drawing buffer's size
  float seconds = 0;  // since the last frame; effects age by this much
  Colour sky = kDefaultSky;
  float effects = 1;  // the share of smoke and sparks to make
};

// Draws scenes with the current WebGL 1 context, which needs a depth buffer. It owns all of that
// context's state. Destroy it when the context is lost, and make another once that is restored.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  void draw(const client::Scene& scene, const Frame& frame);

  // Whether the last frame showed the whole world. A large map arrives over several frames,
  // nearest parts first.
  bool is_world_complete() const;

  // Drops the smoke and sparks in the air, for when the scene jumps to another time.
  void clear_effects();

 private:
  struct Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace qek::render
