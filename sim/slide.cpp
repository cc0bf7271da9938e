#include "sim/slide.hpp"

#include <algorithm>

#include "sim/movement/stride.hpp"
#include "sim/operations.hpp"

namespace qek {
namespace {

// Whether steep faces hold up a body that would otherwise slide off each of them.
[[gnu::noinline]] bool is_wedged(Collider& collider, Vec3 position) {
  constexpr float kLeastSlip = 1.0F / 8;  // of a fall of one player unit
  QEK_OPERATION("wedge test", position);
  Walls walls(collider.scale());
  Vec3 velocity = kUp * -(kTicksPerSecond * collider.scale());
  Vec3 slipped = position;
  float seconds = kTickSeconds;
  for (int bump = 0; bump < kMaxBumps && velocity != Vec3(0); ++bump) {
    const Sweep sweep = sweep_player(collider, slipped, velocity * seconds);
    slipped = sweep.end;
    if (!sweep.hit) break;
    seconds *= 1 - sweep.fraction;
    velocity = walls.deflect(velocity, sweep.normal);
  }
  return position.y - slipped.y < kLeastSlip * collider.scale();
}

// One body's move through one tick.
class Slider {
 public:
  Slider(Body& body, Collider& collider, const SlideOptions& options)
      : body_(body), collider_(collider), options_(options) {}

  void walk(float seconds) {
    QEK_OPERATION("walk", seconds);
    Stride move{body_.position, body_.velocity};
    stride(collider_, move, seconds);
    if (move.snag && is_simulation_1()) {
      retry_a_step_higher(collider_, move, body_, seconds);
    } else if (move.snag) {
      pass_snag(collider_, move, Footing::ground);
    }
    trace(move);
    const Sweep down =
        sweep_player(collider_, move.position, kUp * -(kGroundReach * collider_.scale()));
    body_.on_ground =
        is_ground(down) || (down.hit && !is_simulation_1() && is_wedged(collider_, down.end));
    body_.position = body_.on_ground ? down.end : move.position;
    body_.velocity = move.velocity;
  }

  MoveOutcome fall() {
    QEK_OPERATION("fall", body_.velocity);
    Walls walls(collider_.scale());
    const float first_rise = body_.velocity.y;
    bool is_on_steep_face = false;
    float seconds = kTickSeconds;
    for (int bump = 0; bump < kMaxBumps; ++bump) {
      const Sweep sweep = sweep_player(collider_, body_.position, body_.velocity * seconds);
      body_.position = sweep.end;
      if (!sweep.hit) break;
      seconds *= 1 - sweep.fraction;
      QEK_NOTE("bump in a fall", seconds);
      if (options_.path != nullptr) options_.path->add(body_.position, seconds);
      if (is_ground(sweep) && (!options_.is_launching || body_.velocity.y <= 0)) {
        const MoveOutcome outcome = land(body_.velocity.y);
        walk(seconds);
        return outcome;
      }
      const Vec3 deflected = walls.deflect(body_.velocity, sweep.normal);
      if (!is_simulation_1() && !is_ground(sweep)) {
        if (const auto outcome = step_in_the_air(sweep.normal, deflected, seconds)) return *outcome;
        is_on_steep_face = is_on_steep_face || sweep.normal.y > 0;
      }
      body_.velocity = deflected;
    }
    const bool rests = is_on_steep_face && first_rise <= 0 && is_wedged(collider_, body_.position);
    return rests ? land(first_rise) : MoveOutcome{};
  }

 private:
  // In simulation 1 a body catches on any kerb that it meets in the air, on any corner that it
  // clips, and for good between steep faces.
  bool is_simulation_1() const { return options_.sim_version < 2; }

  MoveOutcome land(float rise) {
    body_.velocity.y = 0;
    body_.on_ground = true;
    return {.landed = true, .landing_speed = std::max(0.0F, -rise)};
  }

  // A step is tried from above, but the body is never higher than at its start or its end.
  void trace(const Stride& move) const {
    if (options_.path == nullptr) return;
    const float highest = std::max(body_.position.y, move.position.y);
    for (Path::Corner corner : move.path.corners()) {
      corner.position.y = std::min(corner.position.y, highest);
      options_.path->add(corner.position, corner.seconds_left);
    }
  }

  // Ends the tick by getting past the wall that was just met, if that can be done.
  [[gnu::noinline]] std::optional<MoveOutcome> step_in_the_air(Vec3 normal, Vec3 deflected,
                                                               float seconds) {
    QEK_OPERATION("step in the air", normal, seconds);
    const Vec3 wall = direction_or(horizontal(normal), Vec3(0));
    const Vec3 level = horizontal(body_.velocity);
    if (glm::dot(level, wall) >= 0) return std::nullopt;
    Stride move{body_.position, horizontal(deflected)};
    move.snag = {body_.position, level, wall, seconds, 0};
    const bool passes = (normal.y >= 0 && pass_snag(collider_, move, Footing::air)) ||
                        pass_under_snag(collider_, move);
    if (!passes) return std::nullopt;
    trace(move);

    // The step is paid for from the jump, whose top is then no higher than it would have been.
    const float lift = std::max(0.0F, move.position.y - body_.position.y);
    float rise = body_.velocity.y;
    if (rise > 0) rise = std::sqrt(std::max(0.0F, rise * rise - 2 * options_.gravity * lift));
    QEK_NOTE("rise after a step", lift, rise);
    const Sweep rest = sweep_player(collider_, move.position, kUp * (rise * seconds));
    body_.position = rest.end;
    body_.velocity = move.velocity + kUp * rise;
    const bool lands =
        rise <= 0 && (is_ground(rest) || resting_body(collider_, rest.end).on_ground);
    return lands ? land(rise) : MoveOutcome{};
  }

  Body& body_;
  Collider& collider_;
  const SlideOptions& options_;
};

}  // namespace

MoveOutcome slide_body(Body& body, Collider& collider, const SlideOptions& options) {
  Slider slider(body, collider, options);
  if (!body.on_ground) return slider.fall();
  slider.walk(kTickSeconds);
  return {};
}

Body resting_body(Collider& collider, Vec3 position) {
  constexpr float kTouchingGap = 0.25F;  // in player units
  const Sweep down = sweep_player(collider, position, kUp * -(kTouchingGap * collider.scale()));
  return {.position = position, .on_ground = is_ground(down)};
}

}  // namespace qek
