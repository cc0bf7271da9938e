#include "frontends/web/game/views/board_view.hpp"

#include "frontends/web/game/app.hpp"

namespace qek::web::game {

void show_board(App& app) {
  const client::Ghosts& ghosts = app.race.ghosts;
  if (std::exchange(app.board_view.edition, ghosts.edition()) == ghosts.edition()) return;
  const Map& map = app.client.map();
  message::Board shown{.stages = std::vector<message::Stage>(map.zones.checkpoints().size() + 1)};
  if (const wire::Board& board = ghosts.board(); board.map_name == app.client.replica().name()) {
    shown.ranked = board.ranked;
    for (const wire::BoardEntry& entry : board.entries) {
      shown.entries.push_back({entry, medal_for(entry.milliseconds, map.rules)});
    }
    for (size_t stage = 0; stage < std::min(board.stages.size(), shown.stages.size()); ++stage) {
      shown.stages[stage].best = board.stages[stage];
    }
  }
  if (const auto& own = ghosts.slots().front().track) {
    for (size_t stage = 0; stage < shown.stages.size(); ++stage) {
      shown.stages[stage].own_milliseconds = own->time.spent_on(stage);
    }
  }
  for (const Medal medal : kMedals) {
    if (const auto time = time_for(medal, map.rules)) shown.medals.push_back({medal, *time});
  }
  for (size_t slot = 0; slot < ghosts.slots().size(); ++slot) {
    const client::Ghost& ghost = ghosts.slots()[slot];
    if (!ghost.is_present()) continue;
    shown.ghosts.push_back({slot, format_hash(ghost.id), ghost.name});
    if (ghost.track) shown.ghosts.back().milliseconds = ghost.track->time.milliseconds;
  }
  emit(shown);
}

}  // namespace qek::web::game
