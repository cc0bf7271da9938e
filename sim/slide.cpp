#include "sim/slide.hpp"

#include <algorithm>
#include <array>

#include "sim/world/sweep.hpp"

namespace qek {
namespace {

constexpr int kMaxBumps = 5;  // enough for a slope, a seam and the three planes of a corner
// In units. A drop of exactly one step must still find the ground, and touching is not hitting.
constexpr float kGroundReach = kStepHeight + 1.0F / 16;
// In units a second. Slower than this into a plane is rounding left over from sliding along it.
constexpr float kGrazingSpeed = 0.01F;
// In square units. A step must gain more ground than rounding could.
constexpr float kLeastStepGain = 1e-4F;

bool is_ground(const Sweep& sweep) { return sweep.hit && sweep.normal.y >= kMinGroundNormalY; }

// The planes that one move has met.
class Walls {
 public:
  // What is left of `velocity` after it meets one more.
  Vec3 deflect(Vec3 velocity, Vec3 normal) {
    velocity -= normal * std::min(glm::dot(velocity, normal), 0.0F);
    if (const Vec3* other = first_opposing(velocity)) {
      const Vec3 crease = direction_or(glm::cross(*other, normal), Vec3(0));
      velocity = crease * glm::dot(crease, velocity);
      if (first_opposing(velocity) != nullptr) velocity = Vec3(0);  // a corner
    }
    QEK_ASSERT(count_ < kMaxBumps);
    normals_[count_++] = normal;
    return velocity;
  }

 private:
  const Vec3* first_opposing(Vec3 velocity) const {
    for (int i = 0; i < count_; ++i) {
      if (glm::dot(velocity, normals_[i]) < -kGrazingSpeed) return &normals_[i];
    }
    return nullptr;
  }

  std::array<Vec3, kMaxBumps> normals_{};
  int count_ = 0;
};

struct Stride {
  Vec3 position;
  Vec3 velocity;
  bool blocked = false;
};

// A move on foot. Ground only lifts it, so slopes cost no speed; anything steeper acts as an
// upright wall, so it cannot be climbed.
Stride stride(Collider& collider, Vec3 position, Vec3 velocity, float seconds) {
  Stride result{position, velocity};
  Walls walls;
  Vec3 ground = kUp;
  for (int bump = 0; bump < kMaxBumps && result.velocity != Vec3(0); ++bump) {
    Vec3 offset = result.velocity * seconds;
    offset.y = std::max(0.0F, -glm::dot(offset, ground) / ground.y);
    const Sweep sweep = sweep_player(collider, result.position, offset);
    result.position = sweep.end;
    if (!sweep.hit) break;
    seconds *= 1 - sweep.fraction;
    if (is_ground(sweep)) {
      ground = sweep.normal;
      continue;
    }
    result.blocked = true;
    // Under a level ceiling, the slope that lifts the body into it is the wall.
    const Vec3 wall =
        direction_or(horizontal(sweep.normal), direction_or(horizontal(ground), Vec3(0)));
    result.velocity = horizontal(walls.deflect(result.velocity, wall));
  }
  return result;
}

// The same move made a step higher, if that comes down on ground.
std::optional<Stride> stride_over_step(Collider& collider, const Body& body, float seconds) {
  const Vec3 raised = sweep_player(collider, body.position, kUp * kStepHeight).end;
  Stride result = stride(collider, raised, body.velocity, seconds);
  const float rise = raised.y - body.position.y;
  const Sweep down = sweep_player(collider, result.position, kUp * -(rise + kGroundReach));
  if (!is_ground(down)) return std::nullopt;
  result.position = down.end;
  return result;
}

void walk(Body& body, Collider& collider, float seconds) {
  const auto progress = [&](const Stride& option) {
    return length_squared(horizontal(option.position - body.position));
  };
  Stride best = stride(collider, body.position, body.velocity, seconds);
  if (best.blocked) {
    const auto stepped = stride_over_step(collider, body, seconds);
    if (stepped && progress(*stepped) > progress(best) + kLeastStepGain) best = *stepped;
  }
  const Sweep down = sweep_player(collider, best.position, kUp * -kGroundReach);
  body.on_ground = is_ground(down);
  body.position = body.on_ground ? down.end : best.position;
  body.velocity = best.velocity;
}

MoveOutcome fall(Body& body, Collider& collider, bool is_launching) {
  Walls walls;
  float seconds = kTickSeconds;
  for (int bump = 0; bump < kMaxBumps; ++bump) {
    const Sweep sweep = sweep_player(collider, body.position, body.velocity * seconds);
    body.position = sweep.end;
    if (!sweep.hit) break;
    seconds *= 1 - sweep.fraction;
    if (is_ground(sweep) && (!is_launching || body.velocity.y <= 0)) {
      const float speed = std::max(0.0F, -body.velocity.y);
      body.velocity.y = 0;
      walk(body, collider, seconds);
      return {.landed = true, .landing_speed = speed};
    }
    body.velocity = walls.deflect(body.velocity, sweep.normal);
  }
  return {};
}

}  // namespace

MoveOutcome slide_body(Body& body, Collider& collider, bool is_launching) {
  if (!body.on_ground) return fall(body, collider, is_launching);
  walk(body, collider, kTickSeconds);
  return {};
}

Body resting_body(Collider& collider, Vec3 position) {
  constexpr float kTouchingGap = 0.25F;
  return {.position = position,
          .on_ground = is_ground(sweep_player(collider, position, kUp * -kTouchingGap))};
}

}  // namespace qek
