#include "schemas/import/ground.hpp"

#include "sim/movement.hpp"

namespace qek::importer {
namespace {

// The first answer that `look` has for a point on ever wider rings round `centre`.
std::optional<Vec3> search_rings(Vec3 centre, float spacing, int rings, auto&& look) {
  constexpr int kDirections = 8;
  for (int ring = 0; ring <= rings; ++ring) {
    for (int turn = 0; turn < (ring == 0 ? 1 : kDirections); ++turn) {
      const Vec3 outward = forward_dir(static_cast<uint16_t>(turn * kFullTurn / kDirections));
      if (auto found = look(centre + outward * (spacing * static_cast<float>(ring)))) return found;
    }
  }
  return std::nullopt;
}

std::optional<Vec3> room_above(Collider& collider, Vec3 feet) {
  for (const float rise : {0.0F, 4.0F, 8.0F, 16.0F, 32.0F, -8.0F, -16.0F}) {
    const Vec3 position = collider.hull().clamped(feet + kUp * (rise * collider.scale()));
    if (is_free(collider, position)) return position;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Vec3> room_near(Collider& collider, Vec3 feet) {
  constexpr int kRings = 6;
  return search_rings(feet, Ground::kStride / 2 * collider.scale(), kRings,
                      [&](Vec3 point) { return room_above(collider, point); });
}

std::optional<Vec3> ground_under(Collider& collider, Vec3 feet) {
  // A sweep looks at everything along its whole length, so a long fall is made of short ones.
  Sweep fall{.end = feet};
  for (float length = 2 * kStepHeight * collider.scale(); !fall.hit; length *= 2) {
    fall = sweep_player(collider, fall.end, -kUp * length);
  }
  return fall.normal.y >= kMinGroundNormalY ? std::optional(fall.end) : std::nullopt;
}

std::optional<Vec3> footing_near(Collider& collider, Vec3 feet, const SpotTest& is_allowed) {
  constexpr int kRings = 12;
  return search_rings(feet, Ground::kStride / 2 * collider.scale(), kRings, [&](Vec3 point) {
    std::optional<Vec3> spot = room_above(collider, point);
    if (spot) spot = ground_under(collider, *spot);
    return spot && is_allowed(*spot) ? spot : std::nullopt;
  });
}

uint32_t Ground::key_of(Vec3 spot) const {
  const IVec3 cell(spot / (Vec3(kStride, kPlayerHeight, kStride) * collider_.scale()));
  return cell.x << 20 | cell.y << 10 | cell.z;
}

void Ground::add(Vec3 spot) {
  if (spots_.size() == kMostSpots || has(spot) || !is_allowed_(spot)) return;
  keys_.insert(key_of(spot));
  spots_.push_back(spot);
}

std::optional<Vec3> Ground::stride(Vec3 from, Vec3 offset) const {
  for (const float rise : {kStepHeight, kJumpRise}) {
    const Sweep up = sweep_player(collider_, from, kUp * (rise * collider_.scale()));
    const Sweep across = sweep_player(collider_, up.end, offset);
    if (!across.hit) return ground_under(collider_, across.end);
    if (up.hit) break;
  }
  return std::nullopt;
}

void Ground::walk_from(Vec3 spot, float deepest) {
  const float scale = collider_.scale();
  size_t next = spots_.size();
  for (add(spot); next < spots_.size(); ++next) {
    const Vec3 from = spots_[next];
    for (const Vec3 side : {Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0), Vec3(0, 0, -1)}) {
      const Vec3 offset = side * (kStride * scale);
      if (has(collider_.hull().clamped(from + offset))) continue;
      const std::optional<Vec3> to = stride(from, offset);
      if (to && from.y - to->y <= deepest * scale) add(*to);
    }
  }
}

}  // namespace qek::importer
