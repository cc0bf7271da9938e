#pragma once

#include <vector>

#include "server/bots/squad.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// Which bots are in the match. How they play is server/bots' business.
class BotTeam {
 public:
  explicit BotTeam(Match& match);

  // Adds or removes bots until there are as many as the options or else the map ask for.
  void fit_to(const Map& map);
  // Each returns its answer for the console.
  Result<std::string> add(bots::Skill skill);
  Result<std::string> remove_newest();

  bots::Skill skill() const { return skill_; }
  void set_skill(bots::Skill skill);

  // Queues a command for each bot.
  void think();

 private:
  bool join(bots::Skill skill);
  void leave();

  Match& match_;
  bots::Squad squad_;
  bots::Skill skill_;
  std::vector<PlayerId> players_;  // oldest first
};

}  // namespace qek::host
