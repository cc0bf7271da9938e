#include "frontends/render/entities/effects.hpp"

#include "frontends/render/entities/models.hpp"
#include "sim/world/sweep.hpp"

namespace qek::render {
namespace {

constexpr size_t kMaxTrails = 256;
constexpr float kPuffSpacing = 7;
constexpr float kMaxTrailStep =
    400;  // a longer jump is a seek or a correction, and leaves no smoke
constexpr float kStreakLength = 150;
constexpr float kFlashSeconds = 0.3F;
constexpr float kDustyLandingSpeed = 350;
constexpr Colour kDustColour{0.8F, 0.78F, 0.74F};
constexpr Colour kRubbleColour{0.24F, 0.25F, 0.3F};

// A blast is drawn within these radii, whatever the rules say of its reach.
constexpr float kLeastBlastRadius = 40;
constexpr float kMostBlastRadius = 240;

}  // namespace

Effects::Effects() { trails_.reserve(kMaxTrails); }

void Effects::clear() {
  particles_.clear();
  trails_.clear();
  flashes_ = {};
}

void Effects::add(Layers& layers, const client::LifeSizeScene& scene, float seconds) {
  particles_.advance(seconds);
  for (Flash& flash : flashes_) {
    flash.strength = std::max(flash.strength - seconds / kFlashSeconds, 0.0F);
  }
  for (const client::SceneEvent& happening : scene.events) react(happening, scene.blast_radius);
  particles_.add(layers);

  for (Trail& trail : trails_) trail.in_flight = false;
  for (const client::SceneRocket& rocket : scene.rockets) fly(layers, rocket);
  std::erase_if(trails_, [](const Trail& trail) { return !trail.in_flight; });
}

Flashes Effects::flashes(Vec3 eye) const {
  const auto weight = [&](const Flash& flash) {
    return flash.strength / (flash.radius + glm::distance(flash.position, eye));
  };
  Flashes chosen;
  std::partial_sort_copy(flashes_.begin(), flashes_.end(), chosen.begin(), chosen.end(),
                         [&](const Flash& a, const Flash& b) { return weight(a) > weight(b); });
  for (Flash& flash : chosen) {
    // All that a jumper sees is lit by their own blast, so there it is gentler.
    flash.strength *= std::clamp(glm::distance(flash.position, eye) / flash.radius, 0.35F, 1.0F);
  }
  return chosen;
}

void Effects::react(const client::SceneEvent& happening, float blast_radius) {
  const Vec3 at = happening.position;
  const Vec3 chest = at + kUp * (kPlayerHeight / 2);
  const Overloaded reactions{
      [&](const Exploded& blast) {
        explode(blast, at, std::clamp(blast_radius, kLeastBlastRadius, kMostBlastRadius));
      },
      [&](const Killed& death) {
        const Colour colour = player_colour(death.victim);
        scatter(22, {ParticleKind::shard, chest, kUp * 170.0F, colour, 8, 1.3F}, 170, 16);
        scatter(10, {ParticleKind::shard, chest, kUp * 170.0F, kRubbleColour, 7, 1.3F}, 150, 16);
        particles_.emit({ParticleKind::glare, chest, {}, colour, 60, 0.4F});
      },
      [&](const Spawned& spawn) {
        const Colour colour = player_colour(spawn.player);
        scatter(24, {ParticleKind::spark, at, kUp * 260.0F, colour, 1.6F, 0.5F}, 60, 20);
        particles_.emit({ParticleKind::glare, chest, {}, colour, 55, 0.5F});
      },
      [&](const Landed& landing) {
        if (landing.speed < kDustyLandingSpeed) return;
        scatter(8, {ParticleKind::smoke, at + kUp * 4.0F, {}, kDustColour, 11, 0.6F}, 130, 6);
      },
      [&](const Teleported& move) {
        const Colour colour = zone_colour(move.cause == TeleportCause::teleport ? ZoneKind::teleport
                                                                                : ZoneKind::reset);
        if (move.cause < TeleportCause::restart)
          scatter(24, {ParticleKind::spark, at, kUp * 260.0F, colour, 1.6F, 0.5F}, 60, 20);
      },
      [&](const Launched& /*launch*/) {
        scatter(14, {ParticleKind::spark, at, kUp * 200.0F, zone_colour(ZoneKind::pad), 1.6F, 0.4F},
                90, 14);
      },
      [](const auto& /*unseen*/) {}};
  std::visit(reactions, happening.event);
}

void Effects::explode(const Exploded& blast, Vec3 position, float radius) {
  if (Trail* trail = find_trail(blast.owner, blast.rocket)) extend(*trail, position);
  const auto part = [&](ParticleKind kind, Colour colour, float size, float lifetime) {
    return Particle{kind, position, kUp * (radius / 4), colour, size, lifetime};
  };
  scatter(9, part(ParticleKind::smoke, kRubbleColour, radius * 0.2F, 1.1F), radius * 1.7F,
          radius * 0.1F);
  scatter(9, part(ParticleKind::flame, kFireColour, radius * 0.17F, 0.42F), radius * 1.4F,
          radius * 0.1F);
  scatter(26, part(ParticleKind::spark, kFireColour, 1.5F, 0.5F), radius * 4.5F);
  scatter(8, part(ParticleKind::shard, kRubbleColour, 3.5F, 0.8F), radius * 3);
  particles_.emit(part(ParticleKind::glare, {1, 0.7F, 0.35F}, radius * 0.7F, 0.2F));
  flashes_[next_flash_++ % flashes_.size()] = {position, radius * 1.3F, 1};
}

void Effects::scatter(int count, const Particle& model, float speed, float spread) {
  for (int i = 0; i < count; ++i) {
    if (share_ < 1 && random_.between(0, 1) > share_) continue;
    const Vec3 any{random_.between(-1, 1), random_.between(-1, 1), random_.between(-1, 1)};
    const Vec3 direction = direction_or(any, kUp);
    Particle particle = model;
    particle.position += direction * spread;
    particle.velocity += direction * (speed * random_.between(0.4F, 1));
    particle.size *= random_.between(0.65F, 1.15F);
    particle.lifetime *= random_.between(0.65F, 1.15F);
    particles_.emit(particle);
  }
}

Effects::Trail* Effects::find_trail(PlayerId owner, uint32_t command) {
  for (Trail& trail : trails_) {
    if (trail.owner == owner && trail.command == command) return &trail;
  }
  return nullptr;
}

// Puffs are left by distance, so a trail is the same at any frame rate.
void Effects::extend(Trail& trail, Vec3 to) {
  const float distance = glm::distance(trail.end, to);
  if (distance > kMaxTrailStep) {
    trail.start = trail.end = to;
    return;
  }
  const Vec3 step = direction_or(to - trail.end, kUp) * kPuffSpacing;
  for (int left = static_cast<int>(distance / kPuffSpacing); left > 0; --left) {
    scatter(1, {ParticleKind::smoke, trail.end, kUp * 8.0F, kFireColour, 9, 0.7F}, 14, 1);
    trail.end += step;
  }
}

void Effects::fly(Layers& layers, const client::SceneRocket& rocket) {
  // A rocket leaves from in front of the eye, so it grows to its size as it gets away.
  constexpr float kFullSizeDistance = 130;
  const float distance = glm::distance(rocket.position, layers.solid.view().eye);
  const float scale = std::min(distance / kFullSizeDistance, 1.0F);
  const Pose pose = Pose{rocket.position, axes_of(aim_along(rocket.direction))}.scaled(scale);
  const Vec3 tail = pose.point({0, 0, 18});

  Trail* trail = find_trail(rocket.owner, rocket.command);
  if (trail == nullptr && trails_.size() < kMaxTrails) {
    trail = &trails_.emplace_back(Trail{rocket.owner, rocket.command, tail, tail});
  }
  const Colour colour = player_colour(rocket.owner);
  if (trail != nullptr) {
    trail->in_flight = true;
    extend(*trail, tail);
    const float length = std::min(glm::distance(trail->start, tail), kStreakLength);
    layers.blended.streak(tail, tail - rocket.direction * length, 3.5F * scale,
                          covering(colour, 0.9F));
  }
  add_rocket(layers, pose, colour);
}

}  // namespace qek::render
