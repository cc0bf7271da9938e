#pragma once

#include "replay/replayer.hpp"

// What happened in a recording. The field lists are those of `qek replay info --json`.
namespace qek::replay {

// One stay in the match. An id is used again after its player has left.
struct Participant {
  PlayerId id = kNobody;
  std::string name;
  bool is_bot = false;
  uint32_t first_tick = 0;
  uint32_t last_tick = 0;
  uint32_t score = 0;  // on the scoreboard, when last seen
  uint32_t kills = 0;  // this and the rest count the whole recording, across rounds
  uint32_t deaths = 0;
  uint32_t edits = 0;

  static void list_fields(auto&& field) {
    field("id", &Participant::id);
    field("name", &Participant::name);
    field("is_bot", &Participant::is_bot);
    field("first_tick", &Participant::first_tick);
    field("last_tick", &Participant::last_tick);
    field("score", &Participant::score);
    field("kills", &Participant::kills);
    field("deaths", &Participant::deaths);
    field("edits", &Participant::edits);
  }
};

struct MapPlayed {
  std::string name;
  uint32_t first_tick = 0;
  Rules rules;  // as they stood last

  static void list_fields(auto&& field) {
    field("name", &MapPlayed::name);
    field("first_tick", &MapPlayed::first_tick);
    field("rules", &MapPlayed::rules);
  }
};

struct NamedKill {
  uint32_t tick = 0;
  std::string killer;
  std::string victim;

  static void list_fields(auto&& field) {
    field("tick", &NamedKill::tick);
    field("killer", &NamedKill::killer);
    field("victim", &NamedKill::victim);
  }
};

struct NamedRun {
  uint32_t tick = 0;  // of its finish
  std::string player;
  std::string map;
  uint32_t milliseconds = 0;
  std::vector<uint32_t> splits;
  bool is_clean = false;

  static void list_fields(auto&& field) {
    field("tick", &NamedRun::tick);
    field("player", &NamedRun::player);
    field("map", &NamedRun::map);
    field("milliseconds", &NamedRun::milliseconds);
    field("splits", &NamedRun::splits);
    field("clean", &NamedRun::is_clean);
  }
};

struct Summary {
  uint32_t first_tick = 0;
  uint32_t last_tick = 0;
  bool is_complete = false;
  std::vector<MapPlayed> maps;
  std::vector<Participant> players;
  std::vector<NamedKill> kills;
  uint32_t edits = 0;
  std::string damage;          // that ended the reading, if any
  std::vector<NamedRun> runs;  // that finished

  static void list_fields(auto&& field) {
    field("first_tick", &Summary::first_tick);
    field("last_tick", &Summary::last_tick);
    field("complete", &Summary::is_complete);
    field("maps", &Summary::maps);
    field("players", &Summary::players);
    field("kills", &Summary::kills);
    field("edits", &Summary::edits);
    field("runs", &Summary::runs);
  }
};

// From where the replayer stands to the end.
Summary summarise(Replayer& replayer);

}  // namespace qek::replay
