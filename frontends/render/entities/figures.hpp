#pragma once

#include <array>
#include <limits>

#include "frontends/client/scene/life_size_scene.hpp"
#include "frontends/render/entities/models.hpp"

namespace qek::render {

// Animates the players, and adds them and their shadows to a frame.
class Figures {
 public:
  void add(Layers& layers, const client::LifeSizeScene& scene, float seconds);

 private:
  std::array<Stance, std::numeric_limits<PlayerId>::max() + 1> stances_{};
  std::array<Stance, client::kMaxGhosts> ghost_stances_{};
};

}  // namespace qek::render
