#pragma once

#include <vector>

#include "server/bots/squad.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// Which bots are in the match. How they play is server/bots' business.
class BotTeam {
 public:
  explicit BotTeam(Match& match);

  // Adds or removes bots until they are as the options, or else the map, ask.
  void fit_to(const Map& map);
  // Each returns its answer for the console.
  Result<std::string> add(bots::Skill skill);
  Result<std::string> remove_newest();

  // As a map keeps them.
  SetBots setting() const {
    return {static_cast<uint8_t>(players_.size()), static_cast<uint8_t>(skill_)};
  }
  bots::Skill skill() const { return skill_; }
  void set_skill(bots::Skill skill);

  // Queues a command for each bot.
  void think();

 private:
  bool join(bots::Skill skill);
  void leave();

  Match& match_;
  bots::Squad squad_;
  bots::Skill skill_ = bots::kDefaultSkill;
  std::vector<PlayerId> players_;  // oldest first
};

}  // namespace qek::host
