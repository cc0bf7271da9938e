#pragma once

#include <vector>

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/game/views/player_label.hpp"

// The match, for the scoreboard, the kill feed and the menu.
namespace qek::web::message {

struct Score {
  PlayerLabel label;
  bool is_bot = false;
  bool is_waiting = false;
  int frags = 0;
  int deaths = 0;
  int ping_ms = 0;

  void json_fields(auto field) const {
    label.json_fields(field);
    field("isBot", is_bot);
    field("isWaiting", is_waiting);
    field("frags", frags);
    field("deaths", deaths);
    field("ping", ping_ms);
  }
};

struct Match {
  static constexpr const char* kTopic = "match";
  std::string_view map;
  std::string_view title;
  long frag_limit = 0;
  long time_limit = 0;
  int bot_skill = 0;               // an index into the names
  std::span<const Score> players;  // the leader first

  void json_fields(auto field) const {
    field("map", map);
    field("title", title);
    field("fragLimit", frag_limit);
    field("timeLimit", time_limit);
    field("botSkill", bot_skill);
    field("skillNames", kBotSkillNames);
    field("players", players);
  }
};

struct RoundStatus {
  static constexpr const char* kTopic = "round";
  bool is_over = false;
  std::optional<PlayerLabel> winner;
  int64_t seconds_left = 0;

  void json_fields(auto field) const {
    field("isOver", is_over);
    field("winner", winner);
    field("secondsLeft", seconds_left);
  }
};

struct Privileges {
  static constexpr const char* kTopic = "privileges";
  bool is_connected = false;
  bool is_admin = false;

  void json_fields(auto field) const {
    field("isConnected", is_connected);
    field("isAdmin", is_admin);
  }
};

struct MapNames {
  static constexpr const char* kTopic = "maps";
  std::span<const std::string> names;
  void json_fields(auto field) const { field("names", names); }
};

struct ScoreboardHeld {
  static constexpr const char* kTopic = "scoreboard_held";
  bool is_held = false;
  void json_fields(auto field) const { field("isHeld", is_held); }
};

struct Kill {
  static constexpr const char* kTopic = "kill";
  PlayerLabel killer;
  PlayerLabel victim;

  void json_fields(auto field) const {
    field("killer", killer);
    field("victim", victim);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

struct MatchView {
  StateTopic<message::Match> match;
  StateTopic<message::RoundStatus> round;
  StateTopic<message::Privileges> privileges;
  StateTopic<message::MapNames> maps;
  StateTopic<message::ScoreboardHeld> scoreboard_held;
  std::vector<message::Score> scores;  // kept for its memory
  std::string map_name;
  bool is_connected = false;  // as the page was last told
};

// Tells the page what has changed in the match.
void show_match(App& app);

}  // namespace qek::web::game
