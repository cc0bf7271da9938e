#include "server/bots/solver/proposer.hpp"

#include <algorithm>

#include "server/bots/hands.hpp"

// No expression here draws two random numbers, since compilers would draw them in different orders.
namespace qek::solver {
namespace {

constexpr int kLongestRunTicks = 40;
constexpr int kAimStep = 64;  // a third of a degree

Aim coarse_aim(int yaw, int pitch) {
  return {static_cast<uint16_t>(yaw & -kAimStep),
          static_cast<int16_t>(std::clamp(pitch, -kQuarterTurn, kQuarterTurn) & -kAimStep)};
}

Aim coarse_aim_along(Vec3 direction) {
  const Aim aim = aim_along(direction);
  return coarse_aim(aim.yaw, aim.pitch);
}

// After the run-up.
int ticks_to_reload(const Pose& pose, const Move& move) {
  return std::max(pose.reload_ticks - 1 - (pose.on_ground ? move.run_ticks : 0), 0);
}

}  // namespace

Proposer::Proposer(Runner& runner, const Abilities& abilities, uint64_t seed)
    : runner_(runner), abilities_(abilities), random_{seed} {}

float Proposer::noise() {
  const float even = random_.between(-1, 1);
  return even * std::abs(even);
}

Vec3 Proposer::any_heading() {
  return forward_dir(static_cast<uint16_t>(random_.below(kFullTurn)));
}

Move Proposer::propose(const Branch& from, const Guide& guide, float wandering) {
  const Pose& pose = from.pose;
  if (from.best_move && chance(0.45F)) return vary(*from.best_move, pose);
  if (chance(0.5F)) {
    if (const std::optional<Move> example = guide.example(pose)) {
      return chance(0.25F) ? *example : vary(*example, pose);
    }
  }
  const float distance = 2 * kPlayerHalfWidth + 1.5F * abilities_.reach * std::abs(noise());
  if (chance(wandering)) return invent(pose, pose.position + any_heading() * distance);
  Vec3 target = guide.point_ahead(pose, distance);
  if (chance(0.5F)) {
    const float spread = noise() * glm::distance(target, pose.position) / 3;
    target += any_heading() * spread;
  }
  const bool is_chaining = !pose.on_ground && from.trail && from.trail->move.shot;
  return is_chaining && chance(0.3F) ? repeat(*from.trail, pose, target) : invent(pose, target);
}

// A chain of rockets has a rhythm, so the move that led here may well lead on.
Move Proposer::repeat(const Trail& last, const Pose& pose, Vec3 target) {
  Move move = last.move;
  const Vec3 flown = pose.velocity * (static_cast<float>(last.ticks) * kTickSeconds);
  move.target = chance(0.5F) ? target : move.target + flown;
  if (move.shot) move.shot->delay_ticks = ticks_to_reload(pose, move);
  return vary(move, pose);
}

Move Proposer::invent(const Pose& pose, Vec3 target) {
  Move move{.target = target, .steering = chance(0.5F) ? Steering::past : Steering::onto};
  if (chance(0.06F)) move.steering = Steering::none;
  move.strafes = chance(0.5F);
  const bool shoots = chance(pose.on_ground ? 0.6F : 0.75F);
  if (pose.on_ground) {
    move.jumps = chance(shoots ? 0.8F : 0.55F);
    const bool is_fast = pose.speed() > 0.9F * runner_.rules().move_speed;
    if (!move.jumps && !shoots) {
      move.run_ticks = 1 + ticks_up_to(kLongestRunTicks);
    } else if (chance(is_fast ? 0.3F : 0.8F)) {
      move.run_ticks = ticks_up_to(chance(0.5F) ? kLongestRunTicks : kLongestRunTicks / 4);
    }
    if (shoots && chance(0.5F)) move.run_ticks = std::max(move.run_ticks, pose.reload_ticks - 1);
  }
  if (!shoots) return move;
  const Vec3 heading = direction_or(horizontal(target - pose.position), any_heading());
  if (chance(pose.on_ground ? 0.25F : 0.8F)) add_wall_shot(move, pose, heading);
  if (!move.shot) move.shot = floor_shot(pose, move, heading);
  return move;
}

// Down and behind, for the most part.
Shot Proposer::floor_shot(const Pose& pose, const Move& move, Vec3 heading) {
  const Rules& rules = runner_.rules();
  const float behind = chance(0.5F) ? random_.between(-0.3F, 0.6F) : random_.between(0, 2);
  const Vec3 direction = -kUp - heading * behind + right_of(heading) * (0.6F * noise());
  Shot shot{coarse_aim_along(direction), ticks_to_reload(pose, move)};
  shot.is_crouched = chance(0.5F);
  shot.range = kEyeHeight + rules.rocket_radius;
  if (pose.on_ground) {
    // A late shot is a weak one, which suits rules that throw a player too far.
    if (chance(0.3F)) shot.delay_ticks += ticks_up_to(chance(0.5F) ? 6 : 30);
  } else {
    shot.delay_ticks += ticks_up_to(30);
    // From far off, a rocket can go off together with the next.
    shot.range *= chance(0.1F) ? 8 : random_.between(0.3F, 1);
  }
  return shot;
}

// At a wall or a ceiling that will be near at some moment of the flight, if there is one.
void Proposer::add_wall_shot(Move& move, const Pose& pose, Vec3 heading) {
  const Rules& rules = runner_.rules();
  const int delay = ticks_to_reload(pose, move) + (chance(0.5F) ? ticks_up_to(24) : 0);
  const float seconds = static_cast<float>(delay) * kTickSeconds;
  Vec3 eye = pose.position + kUp * kCrouchedEyeHeight;
  Vec3 velocity = pose.velocity;
  if (pose.on_ground) {
    velocity = heading * std::max(pose.speed(), rules.move_speed) + kUp * rules.jump_speed;
    eye += heading * (rules.move_speed * static_cast<float>(move.run_ticks) * kTickSeconds);
  }
  const Vec3 flight = (velocity - kUp * (rules.gravity * seconds / 2)) * seconds;
  const Vec3 feet = pose.position;
  eye = sweep_player(runner_.world(), feet, eye - kUp * kCrouchedEyeHeight + flight - feet).end +
        kUp * kCrouchedEyeHeight;

  constexpr std::array<Vec3, 5> kSides{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
  const uint32_t first = random_.below(kSides.size());
  for (uint32_t count = 0; count < kSides.size(); ++count) {
    const Vec3 side = kSides[(first + count) % kSides.size()];
    const auto hit = cast_ray(runner_.world(), {eye, side, rules.rocket_radius});
    if (!hit) continue;
    // A blast is strongest near the feet, and pushes along the line from it to the eye.
    const bool is_crouched = chance(0.5F);
    const float eye_height = is_crouched ? kCrouchedEyeHeight : kEyeHeight;
    const float below = eye_height * random_.between(-0.2F, 2);
    const float behind = eye_height * (chance(0.5F) ? noise() : random_.between(0, 1.5F));
    const Vec3 along = heading - side * glm::dot(heading, side);
    const Vec3 offset = side * hit->distance - kUp * below - along * behind;
    const float range = random_.between(0.5F, 1.3F) * (kEyeHeight + rules.rocket_radius);
    move.shot = Shot{coarse_aim_along(offset), delay, range, is_crouched};
    // The blast pushes the player off the wall, which they may need for the next.
    if (chance(0.5F)) {
      const Vec3 inward = direction_or(along, side) + side * random_.between(0, 0.6F);
      move.target = pose.position + inward * abilities_.reach;
      move.steering = Steering::past;
    }
    return;
  }
}

Move Proposer::vary(Move move, const Pose& pose) {
  const float size = chance(0.5F) ? 1 : 0.3F;
  const auto nudge = [&](int most) {
    return static_cast<int>(std::round(noise() * size * static_cast<float>(most)));
  };
  if (chance(0.5F)) {
    const float spread = noise() * size * (32 + glm::distance(move.target, pose.position) / 3);
    move.target += any_heading() * spread;
  }
  if (chance(0.4F)) move.run_ticks = std::max(move.run_ticks + nudge(12), 0);
  if (chance(0.1F)) move.strafes = !move.strafes;
  if (chance(0.1F)) move.steering = chance(0.5F) ? Steering::past : Steering::onto;
  if (!move.shot) return move;
  Shot& shot = *move.shot;
  if (chance(0.7F)) {
    const int yaw = shot.aim.yaw + nudge(bots::degrees(35));
    shot.aim = coarse_aim(yaw, shot.aim.pitch + nudge(bots::degrees(20)));
  }
  if (chance(0.3F)) shot.delay_ticks = std::max(shot.delay_ticks + nudge(10), 0);
  if (chance(0.2F)) shot.range *= 1 + noise() * size / 2;
  if (chance(0.1F)) shot.is_crouched = !shot.is_crouched;
  return move;
}

}  // namespace qek::solver
