#pragma once

#include <vector>

#include "frontends/render/shapes/shapes.hpp"

namespace qek::render {

enum class ParticleKind : uint8_t {
  smoke,  // a puff that swells, and cools from its colour to grey
  flame,  // a faceted ball that swells and shrinks
  glare,  // a soft light that fades
  spark,  // a falling streak
  shard,  // a falling, tumbling cube
};

struct Particle {
  ParticleKind kind = ParticleKind::smoke;
  Vec3 position{0};
  Vec3 velocity{0};
  Colour colour{1};
  float size = 1;
  float lifetime = 1;  // in seconds, like age
  float age = 0;
};

class Particles {
 public:
  static constexpr size_t kMaxParticles = 2048;

  Particles() { live_.reserve(kMaxParticles); }

  // When there is no room, it takes another's place.
  void emit(const Particle& particle);
  void advance(float seconds);
  void clear() { live_.clear(); }

  // Whatever would fill much of the picture is faded, so that nobody is blinded.
  void add(Layers& layers) const;

 private:
  std::vector<Particle> live_;
  size_t next_replaced_ = 0;
};

}  // namespace qek::render
