#pragma once

#include <vector>

#include "frontends/client/scene/life_size_scene.hpp"
#include "frontends/render/entities/particles.hpp"
#include "frontends/render/light.hpp"

namespace qek::render {

// Rockets with their trails, and the particles and light that events give off.
class Effects {
 public:
  Effects();

  void add(Layers& layers, const client::LifeSizeScene& scene, float seconds);
  void clear();
  // Of the particles that come in numbers, only this share is made from now on.
  void set_share(float share) { share_ = share; }

  // The blasts that light the most of what is near `eye`.
  Flashes flashes(Vec3 eye) const;

 private:
  struct Trail {
    PlayerId owner = kNobody;
    uint32_t command = 0;
    Vec3 start{0};
    Vec3 end{0};  // where the last puff was left
    bool in_flight = true;
  };

  void react(const client::SceneEvent& happening, float blast_radius);
  void explode(const Exploded& blast, Vec3 position, float radius);
  // Emits `count` copies in all directions, at up to `speed`, varying their size and lifetime.
  void scatter(int count, const Particle& model, float speed, float spread = 0);
  Trail* find_trail(PlayerId owner, uint32_t command);
  void extend(Trail& trail, Vec3 to);
  void fly(Layers& layers, const client::SceneRocket& rocket);

  Random random_;
  float share_ = 1;
  Particles particles_;
  std::vector<Trail> trails_;
  std::array<Flash, 8> flashes_{};
  size_t next_flash_ = 0;
};

}  // namespace qek::render
