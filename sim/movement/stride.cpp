#include "sim/movement/stride.hpp"

#include <algorithm>

#include "sim/operations.hpp"

namespace qek {
namespace {

// These are all in player units.
// A second. Slower than this into a plane is rounding left over from sliding along it.
constexpr float kGrazingSpeed = 0.01F;
// Squared. A step must gain more ground, or keep more speed, than rounding could.
constexpr float kLeastStepGain = 1e-4F;
constexpr float kLeastSpeedGain = 1;
// A corner is slipped past if a sidestep this long opens the way for this far.
constexpr float kLongestSidestep = 8;
constexpr float kWayPastCorner = 6;
constexpr float kCornerClearance = 1.0F / 16;

constexpr int kMaxStepsPerTick = 4;
// A wall that leaves this much of the speed, squared, is simply slid along.
constexpr float kHarmlessShare = 0.9F;

// The move of `blocked` as it was at its snag, but from `position`.
Stride resumed(const Stride& blocked, Vec3 position) {
  Stride move{position, blocked.snag->velocity};
  move.path = blocked.path;
  move.path.keep_first(blocked.snag->corners);
  return move;
}

bool keeps_more_speed(const Stride& option, const Stride& than, float scale) {
  return length_squared(option.velocity) >
         length_squared(than.velocity) + kLeastSpeedGain * scale * scale;
}

bool gains_ground(const Stride& option, const Stride& than, Vec3 start, float scale) {
  const auto progress = [&](const Stride& move) {
    return length_squared(horizontal(move.position - start));
  };
  return progress(option) > progress(than) + kLeastStepGain * scale * scale;
}

// Where a move that was lifted by `rise` comes down; nothing if that is no place to stand.
std::optional<Vec3> set_down(Collider& collider, Vec3 position, float rise, Footing footing) {
  const float reach = footing == Footing::ground ? kGroundReach * collider.scale() : 0;
  const Sweep down = sweep_player(collider, position, kUp * -(rise + reach));
  if (!is_ground(down) && (down.hit || footing == Footing::ground)) return std::nullopt;
  return down.end;
}

// Goes on a step higher. A fast move may meet the next riser too, and steps up again from there.
std::optional<Stride> step_up(Collider& collider, Stride move, Footing footing) {
  QEK_OPERATION("step up", move.snag->position);
  for (int steps = 1;; ++steps) {
    const Snag snag = *move.snag;
    const Vec3 raised =
        sweep_player(collider, snag.position, kUp * (kStepHeight * collider.scale())).end;
    const float rise = raised.y - snag.position.y;
    move = resumed(move, raised);
    stride(collider, move, snag.seconds_left);
    const bool is_same_wall = move.snag && move.snag->position == raised;
    if (is_same_wall && steps == 1 && move.snag->wall == snag.wall) return std::nullopt;

    if (move.snag && !is_same_wall && steps < kMaxStepsPerTick) {
      const auto tread = set_down(collider, move.snag->position, rise, footing);
      if (tread && tread->y > snag.position.y) {
        move.snag->position = *tread;
        continue;
      }
    }
    const auto end = set_down(collider, move.position, rise, footing);
    if (!end) return std::nullopt;
    move.position = *end;
    return move;
  }
}

bool is_harmless(const Stride& blocked) {
  return length_squared(blocked.velocity) > length_squared(blocked.snag->velocity) * kHarmlessShare;
}

// The shortest move along the wall that clears its corner.
std::optional<Vec3> way_round_corner(Collider& collider, const Snag& snag) {
  const float scale = collider.scale();
  // The way that the move leans comes first, and is the only one if it leans far.
  const float lean = glm::dot(right_of(snag.wall), snag.velocity);
  const Vec3 leaning = right_of(snag.wall) * (lean < 0 ? -1.0F : 1.0F);
  for (const Vec3 side : {leaning, -leaning}) {
    const Vec3 aside = side * (kLongestSidestep * scale);
    const Vec3 ahead = snag.wall * -(kWayPastCorner * scale);
    const Vec3 out = snag.position + aside;
    // The cheapest test comes first, since most walls go on.
    if (is_free(collider, out + ahead) && !sweep_player(collider, snag.position, aside).hit &&
        !sweep_player(collider, out, ahead).hit) {
      const float needed = 1 - sweep_player(collider, out + ahead, -aside).fraction;
      return aside * needed + side * (kCornerClearance * scale);
    }
    if (4 * lean * lean > length_squared(snag.velocity)) break;
  }
  return std::nullopt;
}

// Slips past corners, such as those of a diagonal wall of small cubes. That costs no speed, but it
// takes the time that the longer way takes, so it is never a short cut.
bool pass_by_stepping_aside(Collider& collider, Stride& move) {
  QEK_OPERATION("step aside", move.snag->position);
  for (int steps = 0; steps < kMaxStepsPerTick; ++steps) {
    const Snag snag = *move.snag;
    const std::optional<Vec3> aside =
        is_harmless(move) ? std::nullopt : way_round_corner(collider, snag);
    if (!aside) return steps > 0;
    const float seconds = glm::length(*aside) / glm::length(snag.velocity);
    const float share = std::min(snag.seconds_left / seconds, 1.0F);
    QEK_NOTE("length of a sidestep", *aside, seconds, share);
    move = resumed(move, sweep_player(collider, snag.position, *aside * share).end);
    if (share < 1 || steps + 1 == kMaxStepsPerTick) break;
    move.path.add(move.position, snag.seconds_left - seconds);
    stride(collider, move, snag.seconds_left - seconds);
    if (!move.snag) break;
  }
  return true;
}

}  // namespace

Vec3 Walls::deflect(Vec3 velocity, Vec3 normal) {
  velocity -= normal * std::min(glm::dot(velocity, normal), 0.0F);
  if (const Vec3* other = first_opposing(velocity)) {
    const Vec3 crease = direction_or(glm::cross(*other, normal), Vec3(0));
    velocity = crease * glm::dot(crease, velocity);
    if (first_opposing(velocity) != nullptr) velocity = Vec3(0);  // a corner
  }
  QEK_ASSERT(count_ < kMaxBumps);
  normals_[count_++] = normal;
  QEK_NOTE("deflection", normal, velocity);
  return velocity;
}

const Vec3* Walls::first_opposing(Vec3 velocity) const {
  for (int i = 0; i < count_; ++i) {
    if (glm::dot(velocity, normals_[i]) < -kGrazingSpeed * scale_) return &normals_[i];
  }
  return nullptr;
}

void stride(Collider& collider, Stride& move, float seconds) {
  QEK_OPERATION("stride", move.velocity, seconds);
  Walls walls(collider.scale());
  Vec3 ground = kUp;
  for (int bump = 0; bump < kMaxBumps && move.velocity != Vec3(0); ++bump) {
    Vec3 offset = move.velocity * seconds;
    offset.y = std::max(0.0F, -glm::dot(offset, ground) / ground.y);
    QEK_NOTE("offset of a stride", offset);
    const Sweep sweep = sweep_player(collider, move.position, offset);
    move.position = sweep.end;
    if (!sweep.hit) break;
    seconds *= 1 - sweep.fraction;
    QEK_NOTE("bump in a stride", seconds);
    move.path.add(move.position, seconds);
    if (is_ground(sweep)) {
      ground = sweep.normal;
      continue;
    }
    // Under a level ceiling, the slope that lifts the body into it is the wall.
    const Vec3 wall =
        direction_or(horizontal(sweep.normal), direction_or(horizontal(ground), Vec3(0)));
    if (!move.snag) {
      move.snag = {move.position, move.velocity, wall, seconds, move.path.corners().size()};
    }
    move.velocity = horizontal(walls.deflect(move.velocity, wall));
  }
}

[[gnu::noinline]] void retry_a_step_higher(Collider& collider, Stride& blocked, const Body& start,
                                           float seconds) {
  QEK_OPERATION("retry a step higher", start.position);
  const Vec3 raised = sweep_player(collider, start.position, kUp * kStepHeight).end;
  Stride move{raised, start.velocity};
  stride(collider, move, seconds);
  const auto end = set_down(collider, move.position, raised.y - start.position.y, Footing::ground);
  if (!end) return;
  move.position = *end;
  if (gains_ground(move, blocked, start.position, 1)) blocked = move;
}

[[gnu::noinline]] bool pass_snag(Collider& collider, Stride& blocked, Footing footing) {
  const float scale = collider.scale();
  const std::optional<Stride> stepped = step_up(collider, blocked, footing);
  const bool is_better =
      stepped && (keeps_more_speed(*stepped, blocked, scale) ||
                  (footing == Footing::ground &&
                   gains_ground(*stepped, blocked, blocked.snag->position, scale)));
  if (!is_better) return pass_by_stepping_aside(collider, blocked);
  blocked = *stepped;
  return true;
}

[[gnu::noinline]] bool pass_under_snag(Collider& collider, Stride& blocked) {
  if (is_harmless(blocked)) return false;
  QEK_OPERATION("step under", blocked.snag->position);
  const Snag snag = *blocked.snag;
  const Vec3 lowered =
      sweep_player(collider, snag.position, kUp * -(kLongestSidestep * collider.scale())).end;
  if (!is_free(collider, lowered - snag.wall * (kCornerClearance * collider.scale()))) return false;
  Stride move = resumed(blocked, lowered);
  stride(collider, move, snag.seconds_left);
  if (move.snag) return false;
  move.position =
      sweep_player(collider, move.position, kUp * std::max(snag.position.y - move.position.y, 0.0F))
          .end;
  blocked = move;
  return true;
}

}  // namespace qek
