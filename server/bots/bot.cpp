#include "server/bots/bot.hpp"

#include <algorithm>

namespace qek::bots {
namespace {

constexpr int kMinRouteTicks = 20;  // so that a stream of edits does not become one of searches
constexpr float kBestRange = 160;
constexpr float kRangePull = 0.6F;  // how far a sidestep leans towards kBestRange
constexpr float kDashWobble = 0.4F;
constexpr int kMinDashTicks = 14;
constexpr int kMaxDashTicks = 40;
constexpr int kDashAttempts = 4;
constexpr int kDashProbeTicks = 8;
constexpr uint32_t kTicksPerDodgeJump = 150;
constexpr float kSafeDrop = 40;
constexpr float kBlindRunReach = 64;
constexpr int kEvasionTicks = 16;
constexpr float kHauntRadius = 112;
constexpr int kRestlessTicks = 100;
constexpr int kBoltTicks = 170;
constexpr int kBoltEndTicks = 300;

// Whether the next few ticks of running meet no wall, no zone that moves the bot and, unless it may
// fall, no edge.
bool is_clear_run(LifeSizeWorld world, const Map& map, Vec3 position, Vec3 direction,
                  bool may_fall) {
  const Vec3 raised = sweep_player(world, position, kUp * kStepHeight).end;
  const float distance = map.rules.move_speed * kTickSeconds * kDashProbeTicks;
  const Sweep run = sweep_player(world, raised, direction * distance);
  if (run.hit) return false;
  const std::optional<RayHit> ground =
      cast_ray(world, {run.end, -kUp, may_fall ? world.size() : kStepHeight + kSafeDrop});
  return ground && !meets_moving_zone(map, position, run.end) &&
         !meets_moving_zone(map, run.end, ground->point, kZoneMargin);
}

Vec3 random_direction(Random& random) {
  return forward_dir(static_cast<uint16_t>(random.below(kFullTurn)));
}

Vec3 sidestep(const Player& self, const Player& enemy, Random& random) {
  const Vec3 offset = horizontal(enemy.body.position - self.body.position);
  const Vec3 ahead = direction_or(offset, forward_dir(self.aim.yaw));
  const Vec3 side = glm::cross(ahead, random.below(2) == 0 ? kUp : -kUp);
  const float pull = glm::length(offset) > kBestRange ? kRangePull : -kRangePull;
  return glm::normalize(side + ahead * pull + random_direction(random) * kDashWobble);
}

// The way out of the path of a rocket that the bot has just had time to notice.
std::optional<Vec3> evasion(const Player& self, const Player& enemy, const Traits& traits,
                            const Rules& rules) {
  for (const Rocket& rocket : enemy.rockets) {
    if (rocket.age_ticks != traits.reaction_ticks) continue;
    const float distance = glm::dot(self.eye() - rocket.position(), rocket.direction);
    if (distance <= 0) continue;
    const Vec3 gap = self.eye() - (rocket.position() + rocket.direction * distance);
    const Vec3 side = direction_or(glm::cross(rocket.direction, kUp), right_dir(self.aim.yaw));
    const Vec3 away = glm::dot(gap, side) > 0 ? side : -side;
    const Vec3 drift = self.body.velocity * (distance / rocket.speed);
    if (glm::length(gap + drift) < rules.rocket_radius) return away;
  }
  return std::nullopt;
}

}  // namespace

void Bot::notice_carried(bool is_teleport) {
  if (!walker_.notice_carried() && is_teleport) start_afresh();
}

void Bot::start_afresh() {
  gunner_ = Gunner(traits_);
  walker_.stop();
  errand_.reset();
  awaits_route_ = false;
  must_dash_ = false;
  dash_ticks_ = 0;
  haunt_ticks_ = 0;
}

bool Bot::wants_route(const Player& self) const {
  if (!self.is_alive() || !self.body.on_ground || walker_.is_leaping()) return false;
  if (walker_.is_under_way()) return is_route_stale_ && route_ticks_ >= kMinRouteTicks;
  return !must_dash_ && !is_bolting();
}

Vec3 Bot::choose_goal(const State& state, const Player& self, Terrain& terrain, Trodden& trodden,
                      WorkBudget& work) {
  if (!errand_) errand_ = choose_errand(state, self, terrain, trodden, random_, work);
  awaits_route_ = true;
  is_route_stale_ = false;
  return errand_->goal;
}

void Bot::take_route(Route route) {
  awaits_route_ = false;
  route_ticks_ = 0;
  if (walker_.is_leaping()) return;
  if (route.empty()) {
    errand_.reset();
    must_dash_ = true;
  }
  dash_ticks_ = 0;
  walker_.follow(std::move(route));
}

Command Bot::think(const State& state, LifeSizeWorld world, const Player& self) {
  if (!self.is_alive()) return {self.aim};
  review_errand(self);
  review_haunt(self);
  if (state.round.is_over() || state.map.rules.pvp == 0) {
    gunner_ = Gunner(traits_);
  } else {
    gunner_.watch(state, world, self, random_);
  }

  // A rocket jump would end spawn protection.
  if (self.protection_ticks > 0 && state.players.size() > 1 && walker_.required_aim(self)) {
    leave_route();
  }

  const Player* enemy = gunner_.target(state);
  const std::optional<Aim> leap_aim = walker_.required_aim(self);
  const Aim goal = leap_aim ? *leap_aim : wanted_aim(self, enemy);
  Command command{mouse_.turn(self.aim, goal, traits_.turn_speed)};
  command.buttons = movement(world, state.map, self, enemy, command.aim);
  if (!leap_aim && gunner_.pull_trigger(state, world, self, command.aim, random_)) {
    command.buttons |= button::kFire;
  }
  return command;
}

// Whatever keeps a bot in one place, be it a duel on a perch or a leap that keeps failing, it tires
// of that. First it stops dodging, and then it drops everything and runs.
void Bot::review_haunt(const Player& self) {
  if (glm::distance(self.body.position, haunt_) > kHauntRadius || ++haunt_ticks_ > kBoltEndTicks) {
    haunt_ = self.body.position;
    haunt_ticks_ = 0;
  }
  if (is_bolting() && !walker_.is_leaping()) {
    errand_.reset();
    leave_route();
  }
}

bool Bot::is_restless() const { return haunt_ticks_ >= kRestlessTicks; }
bool Bot::is_bolting() const { return haunt_ticks_ >= kBoltTicks; }

void Bot::review_errand(const Player& self) {
  route_ticks_ = std::min(route_ticks_ + 1, kMinRouteTicks);
  const Walker::Progress progress = walker_.advance(self);
  if (progress == Walker::Progress::blocked) must_dash_ = true;
  if (!errand_ || walker_.is_leaping()) return;
  if (progress == Walker::Progress::arrived || --errand_->ticks_left <= 0) {
    errand_.reset();
    walker_.stop();
  }
}

Aim Bot::wanted_aim(const Player& self, const Player* enemy) const {
  if (enemy != nullptr) return gunner_.wanted_aim(self);
  const Vec3 heading =
      walker_.is_under_way() ? horizontal(walker_.outlook() - self.body.position) : dash_direction_;
  return aim_along(direction_or(heading, forward_dir(self.aim.yaw)));
}

uint16_t Bot::movement(LifeSizeWorld world, const Map& map, const Player& self, const Player* enemy,
                       Aim aim) {
  const bool is_committed = walker_.is_leaping() || is_restless() || (errand_ && errand_->is_climb);
  if (enemy != nullptr && !is_committed) dodge(map.rules, self, *enemy);
  if (walker_.is_under_way()) return walker_.buttons(self, aim, map.rules);
  if (awaits_route_) return 0;

  const bool has_run_out =
      dash_ticks_ % (kDashProbeTicks / 2) == 0 && self.body.on_ground &&
      !is_clear_run(world, map, self.body.position, dash_direction_, is_bolting());
  if (dash_ticks_ == 0 || has_run_out) start_dash(world, map, self, enemy);
  if (--dash_ticks_ == 0 || has_run_out) must_dash_ = false;
  const bool jumps =
      enemy != nullptr && random_.below(kTicksPerDodgeJump) == 0 &&
      !meets_moving_zone(map, self.body.position,
                         self.body.position + dash_direction_ * map.rules.move_speed, kZoneMargin);
  return keys_towards(dash_direction_, aim.yaw) | (jumps ? button::kJump : 0);
}

void Bot::dodge(const Rules& rules, const Player& self, const Player& enemy) {
  const std::optional<Vec3> escape =
      traits_.evades ? evasion(self, enemy, traits_, rules) : std::nullopt;
  if (escape) {
    dash_direction_ = *escape;
    dash_ticks_ = kEvasionTicks;
  } else if (glm::distance(enemy.body.position, self.body.position) >= traits_.duel_range) {
    return;
  }
  leave_route();
}

void Bot::leave_route() {
  walker_.stop();
  awaits_route_ = false;
  must_dash_ = true;
}

void Bot::start_dash(LifeSizeWorld world, const Map& map, const Player& self, const Player* enemy) {
  dash_ticks_ = kMinDashTicks + static_cast<int>(random_.below(kMaxDashTicks - kMinDashTicks));
  for (int attempt = 0; attempt < kDashAttempts; ++attempt) {
    const bool sidesteps = enemy != nullptr && !is_bolting() && attempt < kDashAttempts / 2;
    dash_direction_ = sidesteps ? sidestep(self, *enemy, random_) : random_direction(random_);
    if (is_clear_run(world, map, self.body.position, dash_direction_, is_bolting())) return;
  }
  // A blind run gets a bot out of a corner, but among zones it could end in a reset.
  if (meets_moving_zone(map, self.body.position - kUp * world.size(), self.body.position,
                        kBlindRunReach)) {
    dash_direction_ = Vec3(0);
    dash_ticks_ = 1;
  }
}

}  // namespace qek::bots
