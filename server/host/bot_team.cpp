#include "server/host/bot_team.hpp"

#include "server/host/clients/names.hpp"

namespace qek::host {

BotTeam::BotTeam(Match& match) : match_(match), squad_(match.options().seed) {
  fit_to(match.state().map);
}

void BotTeam::fit_to(const Map& map) {
  const bots::Skill skill = match_.options().bot_skill.value_or(bots::Skill(map.bot_skill));
  if (skill != skill_) set_skill(skill);
  const int wanted = match_.options().bots.value_or(map.bots);
  while (std::ssize(players_) > wanted) leave();
  while (std::ssize(players_) < wanted && join(skill_)) {
  }
}

Result<std::string> BotTeam::add(bots::Skill skill) {
  if (players_.size() >= kMaxMapBots || !join(skill)) {
    return fail("there is room for only ", kMaxMapBots, " bots");
  }
  return concat("added ", bots::bot_name(static_cast<int>(players_.size()) - 1));
}

Result<std::string> BotTeam::remove_newest() {
  if (players_.empty()) return fail("there are no bots");
  leave();
  return concat("removed ", bots::bot_name(static_cast<int>(players_.size())));
}

void BotTeam::set_skill(bots::Skill skill) {
  skill_ = skill;
  for (const PlayerId player : players_) {
    squad_.remove(player);
    squad_.add(player, skill);
  }
}

void BotTeam::think() { squad_.think(match_.state(), match_.last_events(), match_.inputs()); }

bool BotTeam::join(bots::Skill skill) {
  const std::string name(bots::bot_name(static_cast<int>(players_.size())));
  const auto player = match_.join(distinct_name(match_, name, nullptr), true);
  if (!player) return false;
  match_.submit(Spawn{*player});
  squad_.add(*player, skill);
  players_.push_back(*player);
  return true;
}

void BotTeam::leave() {
  squad_.remove(players_.back());
  match_.leave(players_.back());
  players_.pop_back();
}

}  // namespace qek::host
