#pragma once

#include <optional>

#include "server/bots/life_size.hpp"
#include "server/bots/traits.hpp"

namespace qek::bots {

// Whether a bot should go after `other`: not one who is waiting, dead, editing or just spawned.
bool is_fair_game(const Player& self, const Player& other);

// Where the feet of `target` will be when a rocket fired now from `muzzle` gets there.
Vec3 intercept(LifeSizeWorld world, const Rules& rules, Vec3 muzzle, const Body& target);

// Picks a target among those in sight, and decides where and when to shoot.
class Gunner {
 public:
  explicit Gunner(const Traits& traits) : traits_(traits) {}

  void notice_attacker(PlayerId attacker) { attacker_ = attacker; }

  // Call once a tick, before the rest.
  void watch(const State& state, LifeSizeWorld world, const Player& self, Random& random);

  // The enemy in sight, once the bot has had time to react.
  const Player* target(const State& state) const;
  Aim wanted_aim(const Player& self) const { return aim_along(aim_point_ - self.eye()); }

  // Whether to fire on this tick, looking along `aim`.
  bool pull_trigger(const State& state, LifeSizeWorld world, const Player& self, Aim aim,
                    Random& random);

 private:
  PlayerId find_target(const State& state, LifeSizeWorld world, const Player& self,
                       Random& random) const;
  void choose_aim_point(LifeSizeWorld world, const Rules& rules, const Player& self,
                        const Player& enemy);
  void draw_miss(Random& random);

  Traits traits_;
  PlayerId target_ = kNobody;
  PlayerId attacker_ = kNobody;
  int seen_ticks_ = 0;
  int hidden_ticks_ = 0;
  int hold_ticks_ = 0;  // until the next shot
  Vec3 aim_point_{0};
  Vec3 miss_{0};  // drawn once for each shot, so that the view does not tremble
};

}  // namespace qek::bots
