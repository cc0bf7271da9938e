#include "server/bots/gunner.hpp"

#include <algorithm>

namespace qek::bots {
namespace {

constexpr int kGlanceTicks = 4;       // between looks around
constexpr int kMemoryTicks = 45;      // a target who reappears within this needs no new reaction
constexpr float kViewCosine = 0.35F;  // a field of view of 140 degrees
constexpr float kEarshot = 128;       // anyone nearer is noticed from behind too
constexpr int kMaxLeadTicks = 60;
constexpr int kLeadRefinements = 3;
constexpr float kKneeHeight = 20;  // aimed at, so that a near miss still bursts on the floor
constexpr int kTriggerTolerance = degrees(4);

bool is_in_sight(LifeSizeWorld world, const Player& self, const Player& other) {
  return is_fair_game(self, other) && can_see(world, self.eye(), other.eye());
}

bool is_noticeable(const Player& self, Vec3 facing, const Player& other) {
  const Vec3 offset = other.body.position - self.body.position;
  return glm::length(offset) < kEarshot ||
         glm::dot(offset, facing) > kViewCosine * glm::length(horizontal(offset));
}

}  // namespace

bool is_fair_game(const Player& self, const Player& other) {
  return other.id != self.id && other.is_in_play() && other.protection_ticks == 0;
}

Vec3 intercept(LifeSizeWorld world, const Rules& rules, Vec3 muzzle, const Body& target) {
  const auto flight_ticks = [&](Vec3 to) {
    const float ticks = glm::distance(muzzle, to) / (rules.rocket_speed * kTickSeconds);
    return std::min(ticks, static_cast<float>(kMaxLeadTicks));
  };
  if (target.on_ground) {
    Vec3 run{0};
    for (int i = 0; i < kLeadRefinements; ++i) {
      run = target.velocity * (flight_ticks(target.position + run) * kTickSeconds);
    }
    return sweep_player(world, target.position, run).end;
  }
  Body body = target;
  for (int tick = 0; static_cast<float>(tick) < flight_ticks(body.position); ++tick) {
    Body moved = magnified(body, world.scale());
    const bool landed = move_body(moved, {}, world.collider, rules).landed;
    body = magnified(moved, 1 / world.scale());
    if (landed) break;
  }
  return body.position;
}

void Gunner::watch(const State& state, LifeSizeWorld world, const Player& self, Random& random) {
  hold_ticks_ = std::max(hold_ticks_ - 1, 0);
  if ((state.tick + self.id) % kGlanceTicks != 0) return;

  const Player* enemy = state.find_player(target_);
  if (enemy != nullptr && is_in_sight(world, self, *enemy)) {
    seen_ticks_ += kGlanceTicks;
    hidden_ticks_ = 0;
    choose_aim_point(world, state.map.rules, self, *enemy);
    return;
  }
  hidden_ticks_ = std::min(hidden_ticks_ + kGlanceTicks, kMemoryTicks);
  const PlayerId found = find_target(state, world, self, random);
  if (found == kNobody && hidden_ticks_ < kMemoryTicks) return;
  target_ = found;
  attacker_ = kNobody;
  seen_ticks_ = 0;
  draw_miss(random);
}

// Casts three rays at most, however many players there are.
PlayerId Gunner::find_target(const State& state, LifeSizeWorld world, const Player& self,
                             Random& random) const {
  const Vec3 facing = forward_dir(self.aim.yaw);
  const auto gap = [&](const Player& other) {
    return length_squared(other.body.position - self.body.position);
  };
  const Player* nearest = nullptr;
  const Player* any = nullptr;
  uint32_t noticed = 0;
  for (const Player& other : state.players) {
    if (!is_fair_game(self, other) || !is_noticeable(self, facing, other)) continue;
    if (nearest == nullptr || gap(other) < gap(*nearest)) nearest = &other;
    if (random.below(++noticed) == 0) any = &other;
  }
  for (const Player* other : {state.find_player(attacker_), nearest, any}) {
    if (other != nullptr && is_in_sight(world, self, *other)) return other->id;
  }
  return kNobody;
}

void Gunner::choose_aim_point(LifeSizeWorld world, const Rules& rules, const Player& self,
                              const Player& enemy) {
  const Vec3 now = enemy.body.position;
  const Vec3 feet = glm::mix(now, intercept(world, rules, self.eye(), enemy.body), traits_.lead);
  aim_point_ = enemy.eye();
  for (const float height : {kKneeHeight, kEyeHeight}) {
    if (!can_see(world, self.eye(), feet + kUp * height)) continue;
    aim_point_ = feet + kUp * height;
    break;
  }
  aim_point_ += miss_ * glm::distance(self.eye(), aim_point_);
}

void Gunner::draw_miss(Random& random) {
  for (int axis = 0; axis < 3; ++axis) miss_[axis] = random.between(-1, 1) * traits_.spread;
}

const Player* Gunner::target(const State& state) const {
  const bool has_reacted = hidden_ticks_ == 0 && seen_ticks_ >= traits_.reaction_ticks;
  return has_reacted ? state.find_player(target_) : nullptr;
}

bool Gunner::pull_trigger(const State& state, LifeSizeWorld world, const Player& self, Aim aim,
                          Random& random) {
  const Player* enemy = target(state);
  if (enemy == nullptr || hold_ticks_ > 0 || !self.is_loaded()) return false;
  if (self.protection_ticks > 0) return false;  // firing would end it
  if (angle_between(aim, wanted_aim(self)) > kTriggerTolerance) return false;
  if (!is_in_sight(world, self, *enemy)) return false;

  // Not into cover close by, where the blast would only throw the bot.
  const Rules& rules = state.map.rules;
  const float halfway = glm::distance(self.eye(), aim_point_) / 2;
  const Ray path{self.eye(), view_dir(aim), std::min(halfway, rules.rocket_radius)};
  if (cast_ray(world, path)) return false;

  hold_ticks_ = to_ticks(rules.fire_interval) +
                static_cast<int>(random.below(2 * traits_.hesitation_ticks + 1));
  draw_miss(random);
  return true;
}

}  // namespace qek::bots
