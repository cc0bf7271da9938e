#pragma once

#include "frontends/web/game/views/run_view.hpp"

// A course's records, medals and ghosts. The other half is page/race/board.js.
namespace qek::web::message {

struct BoardEntry {
  wire::BoardEntry entry;
  std::optional<Medal> medal;

  void json_fields(auto field) const {
    field("id", format_hash(entry.id));
    field("rank", entry.rank);
    field("name", entry.name);
    field("milliseconds", entry.milliseconds);
    field("isOwn", entry.is_own);
    field("medal", medal);
  }
};

struct Stage {
  wire::StageBest best;  // with no name if there is none
  std::optional<uint32_t> own_milliseconds;

  void json_fields(auto field) const {
    field("name", best.name);
    field("milliseconds", best.milliseconds);
    field("ownMilliseconds", own_milliseconds);
  }
};

struct MedalTime {
  Medal medal{};
  uint32_t milliseconds = 0;

  void json_fields(auto field) const {
    field("medal", medal);
    field("milliseconds", milliseconds);
  }
};

struct ShownGhost {
  size_t slot = 0;
  std::string id;
  std::string_view name;
  std::optional<uint32_t> milliseconds;  // nothing while it cannot run

  void json_fields(auto field) const {
    field("slot", slot);
    field("id", id);
    field("name", name);
    field("colour", css_colour(render::ghost_colour(slot)));
    field("milliseconds", milliseconds);
  }
};

struct Board {
  static constexpr const char* kTopic = "board";
  int ranked = 0;
  std::vector<BoardEntry> entries;
  std::vector<Stage> stages;
  std::vector<MedalTime> medals;  // the best first
  std::vector<ShownGhost> ghosts;

  void json_fields(auto field) const {
    field("ranked", ranked);
    field("entries", entries);
    field("stages", stages);
    field("medals", medals);
    field("ghosts", ghosts);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct BoardView {
  uint32_t edition = 0;  // of the ghosts, as the page last heard
};

void show_board(App& app);

}  // namespace qek::web::game
