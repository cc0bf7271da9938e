#include "frontends/web/game/views/match_view.hpp"

#include <algorithm>
#include <cmath>

#include "frontends/web/game/app.hpp"

namespace qek::web::game {
namespace {

bool ranks_above(const message::Score& a, const message::Score& b) {
  return std::tie(b.frags, a.is_waiting, a.deaths, a.label.id) <
         std::tie(a.frags, b.is_waiting, b.deaths, b.label.id);
}

void rank_players(const client::Client& client, std::vector<message::Score>& scores) {
  scores.clear();
  for (const wire::RosterEntry& entry : client.roster().players) {
    const message::Score score{label_of(client, entry.id),
                               entry.is_bot,
                               entry.is_waiting,
                               entry.frags,
                               entry.deaths,
                               entry.ping_ms};
    scores.insert(std::upper_bound(scores.begin(), scores.end(), score, ranks_above), score);
  }
}

// The winner may have left, and someone else may have their id by now.
std::optional<message::PlayerLabel> winner_of(const client::Client& client) {
  const wire::Roster& roster = client.roster();
  if (roster.round.winner == kNobody) return std::nullopt;
  message::PlayerLabel winner = label_of(client, roster.round.winner);
  winner.is_me = winner.is_me && winner.name == roster.winner_name;
  winner.name = roster.winner_name;
  return winner;
}

message::RoundStatus round_status(const client::Client& client) {
  const Round round = client.round();
  const int64_t ticks_left = round.is_over()
                                 ? round.intermission_ticks
                                 : int64_t{to_ticks(client.map().rules.time_limit)} - round.ticks;
  return {round.is_over(), winner_of(client), whole_seconds(std::max<int64_t>(ticks_left, 0))};
}

// Someone in the menu is shown the new map from above, and is not thrown into it.
void leave_arena_for_new_map(App& app) {
  const std::string& name = app.client.replica().name();
  if (name.empty() || name == app.match_view.map_name) return;
  app.match_view.map_name = name;
  if (app.screen == Screen::menu) set_playing(app, false);
}

}  // namespace

void show_match(App& app) {
  const client::Client& client = app.client;
  MatchView& view = app.match_view;
  rank_players(client, view.scores);
  view.match.publish({.map = client.replica().name(),
                      .title = client.map().title,
                      .frag_limit = std::lround(client.map().rules.frag_limit),
                      .time_limit = std::lround(client.map().rules.time_limit),
                      .bot_skill = client.roster().bot_skill,
                      .players = view.scores});
  view.round.publish(round_status(client));
  view.is_connected = client.is_ready();
  view.privileges.publish({view.is_connected, client.privileges().is_admin});
  view.maps.publish({client.map_names()});
  view.scoreboard_held.publish({app.controls.holds(client::Action::scoreboard)});
  for (const client::SceneEvent& happened : app.scene.events) {
    if (const auto* killed = std::get_if<Killed>(&happened.event)) {
      emit(message::Kill{label_of(client, killed->killer), label_of(client, killed->victim)});
    }
  }
  leave_arena_for_new_map(app);
}

}  // namespace qek::web::game
