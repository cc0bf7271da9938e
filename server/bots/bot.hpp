#pragma once

#include <optional>

#include "server/bots/errand.hpp"
#include "server/bots/gunner.hpp"
#include "server/bots/navigation/walker.hpp"

namespace qek::bots {

// One bot: it runs errands along routes that the squad finds for it, and fights whoever it meets.
class Bot {
 public:
  Bot(Skill skill, uint64_t seed) : traits_(traits_of(skill)), random_{seed} {}

  // `state` is at life size.
  Command think(const State& state, LifeSizeWorld world, const Player& self);

  void notice_attacker(PlayerId attacker) { gunner_.notice_attacker(attacker); }
  void notice_edit() { is_route_stale_ = true; }
  // By a pad or a teleport.
  void notice_carried(bool is_teleport);
  // After a spawn, or any other move that it did not plan.
  void start_afresh();

  bool wants_route(const Player& self) const;
  // Where the route should lead. The bot then waits for take_route.
  Vec3 choose_goal(const State& state, const Player& self, Terrain& terrain, Trodden& trodden,
                   WorkBudget& work);
  bool awaits_route() const { return awaits_route_; }
  // An empty one means that there is no way.
  void take_route(Route route);

 private:
  void review_haunt(const Player& self);
  bool is_restless() const;
  bool is_bolting() const;
  void review_errand(const Player& self);
  Aim wanted_aim(const Player& self, const Player* enemy) const;
  uint16_t movement(LifeSizeWorld world, const Map& map, const Player& self, const Player* enemy,
                    Aim aim);
  void dodge(const Rules& rules, const Player& self, const Player& enemy);
  void leave_route();
  void start_dash(LifeSizeWorld world, const Map& map, const Player& self, const Player* enemy);

  Traits traits_;
  Random random_;
  Gunner gunner_{traits_};
  Walker walker_;
  Mouse mouse_;
  std::optional<Errand> errand_;
  bool awaits_route_ = false;
  bool is_route_stale_ = false;
  int route_ticks_ = 0;  // since the last one was found
  Vec3 haunt_{0};        // where the bot has been for haunt_ticks_
  int haunt_ticks_ = 0;

  // A short run in a straight line, off any route: to dodge, to get unstuck, or to pass the time.
  Vec3 dash_direction_{0};
  int dash_ticks_ = 0;
  bool must_dash_ = false;
};

}  // namespace qek::bots
