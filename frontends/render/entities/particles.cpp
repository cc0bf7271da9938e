#include "frontends/render/entities/particles.hpp"

#include <cmath>

#include "frontends/render/light.hpp"

namespace qek::render {
namespace {

constexpr float kParticleGravity = 600;
constexpr float kDragPerSecond = 4.5F;
constexpr Colour kSmokeColour{0.9F, 0.89F, 0.88F};
constexpr Colour kEmberColour = colour_from_hex(0xE8432A);
constexpr Colour kWhiteHot = colour_from_hex(0xFFF3B8);

bool falls(const Particle& particle) {
  return particle.kind == ParticleKind::spark || particle.kind == ParticleKind::shard;
}

// 1 for a thing well away from the eye, falling to 0 as it looms.
float clearance(float distance, float radius) {
  return glm::smoothstep(1.5F * radius + 12, 4 * radius + 60, distance);
}

// Each particle has its own tilt, taken from its size.
Pose tumbling(const Particle& particle, float radians_per_second, float scale) {
  const float angle = particle.size * 50 + particle.age * radians_per_second;
  return Pose{particle.position}.turned(angle).pitched(angle * 1.3F).scaled(scale);
}

void add_particle(Layers& layers, const Particle& particle, float distance) {
  const float spent = particle.age / particle.lifetime;
  const float left = 1 - spent;
  switch (particle.kind) {
    case ParticleKind::smoke: {
      const float radius = particle.size * (0.4F + 0.6F * std::sqrt(spent) + 0.4F * spent);
      const float opacity = 0.6F * left * left * clearance(distance, radius);
      const Colour colour = glm::mix(particle.colour, kSmokeColour, std::min(6 * spent, 1.0F));
      if (opacity > 0.01F) {
        layers.blended.puff(particle.position, radius, covering(colour, opacity), 2);
      }
      break;
    }
    case ParticleKind::flame: {
      const float swell = std::min(0.5F + 3 * spent, 1.0F) * (1 - spent * spent * spent);
      const float radius = std::min(particle.size * swell, distance / 5);
      const Colour colour = spent < 0.35F ? glm::mix(kWhiteHot, particle.colour, spent / 0.35F)
                                          : glm::mix(kEmberColour, particle.colour, left / 0.65F);
      const float opacity = 0.15F + 0.8F * clearance(distance, particle.size * 1.5F);
      layers.blended.ball(tumbling(particle, 2, radius), covering(colour, opacity), 0.55F);
      break;
    }
    case ParticleKind::glare: {
      // Brought forward, so that the surface that was hit does not cut it in half.
      const float scale = 1 - std::min(particle.size / 2 / distance, 0.5F);
      const Vec3 centre = glm::mix(layers.blended.view().eye, particle.position, scale);
      const float strength = left * (0.1F + 0.8F * clearance(distance, particle.size / 2));
      layers.blended.puff(centre, std::min(particle.size, distance * 0.7F) * scale,
                          glowing(particle.colour, strength));
      break;
    }
    case ParticleKind::spark:
      layers.blended.streak(
          particle.position, particle.position - particle.velocity * 0.05F,
          std::min(particle.size, distance / 80),
          covering(glm::mix(particle.colour, kWhiteHot, left * left), std::min(3 * left, 1.0F)));
      break;
    case ParticleKind::shard: {
      const float size = std::min(particle.size * std::min(3 * left, 1.0F), distance / 16);
      layers.solid.box(tumbling(particle, 7, size), Vec3(0), Vec3(1), covering(particle.colour));
      break;
    }
  }
}

}  // namespace

void Particles::emit(const Particle& particle) {
  if (live_.size() < kMaxParticles) {
    live_.push_back(particle);
  } else {
    live_[next_replaced_++ % kMaxParticles] = particle;
  }
}

void Particles::advance(float seconds) {
  const float drag = std::exp(-kDragPerSecond * seconds);
  for (Particle& particle : live_) {
    particle.age += seconds;
    if (falls(particle)) {
      particle.velocity.y -= kParticleGravity * seconds;
    } else {
      particle.velocity *= drag;
    }
    particle.position += particle.velocity * seconds;
  }
  std::erase_if(live_, [](const Particle& particle) { return particle.age >= particle.lifetime; });
}

void Particles::add(Layers& layers) const {
  const View& view = layers.blended.view();
  for (const Particle& particle : live_) {
    if (view.depth_of(particle.position) < view.nearest) continue;
    add_particle(layers, particle, glm::distance(particle.position, view.eye));
  }
}

}  // namespace qek::render
