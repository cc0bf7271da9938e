#pragma once

#include <vector>

#include "server/bots/squad.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// Tells extended clients what the last steps did.
class ExtendedFeed {
 public:
  explicit ExtendedFeed(Match& match) : match_(match) {}
  void publish(bots::Skill bot_skill);
  // For a newcomer's sake.
  void resend_roster() { roster_.players.clear(); }

 private:
  void note_winner();
  void assign_causes();
  void send_roster_if_changed(bots::Skill bot_skill);
  void send_snapshot();

  Match& match_;
  std::vector<wire::PastEvent> events_;  // since the last snapshot
  wire::Roster roster_;                  // as last sent
  std::string winner_name_;
};

}  // namespace qek::host
