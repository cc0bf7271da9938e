#include "frontends/web/views/match_view.hpp"

#include <algorithm>
#include <cmath>

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/views/hud_view.hpp"
#include "frontends/web/views/people.hpp"

namespace qek::web {
namespace {

struct MatchView {
  StateTopic match{"match"};
  StateTopic round{"round"};
  StateTopic maps{"maps"};
  StateTopic scoreboard_held{"scoreboard_held"};
  std::vector<const wire::RosterEntry*> ranking;
  std::string map_name;
};

MatchView match_view;

void write_scores(Json& json, const client::Client& client) {
  std::vector<const wire::RosterEntry*>& ranking = match_view.ranking;
  ranking.clear();
  for (const wire::RosterEntry& entry : client.roster().players) ranking.push_back(&entry);
  std::sort(ranking.begin(), ranking.end(), [](const auto* a, const auto* b) {
    return std::tie(b->frags, a->is_waiting, a->deaths, a->id) <
           std::tie(a->frags, b->is_waiting, b->deaths, b->id);
  });
  for (const wire::RosterEntry* entry : ranking) {
    json.object([&] {
      write_person_fields(json, client, entry->id);
      json.field("isBot", entry->is_bot);
      json.field("isWaiting", entry->is_waiting);
      json.field("frags", entry->frags);
      json.field("deaths", entry->deaths);
      json.field("ping", entry->ping_ms);
    });
  }
}

void write_match(Json& json, const client::Client& client) {
  json.field("map", client.replica().name());
  json.field("fragLimit", std::lround(client.map().rules.frag_limit));
  json.field("timeLimit", std::lround(client.map().rules.time_limit));
  json.field("botSkill", client.roster().bot_skill);
  json.key("players").array([&] { write_scores(json, client); });
}

void write_round(Json& json, const client::Client& client) {
  const Round round = client.round();
  const int64_t ticks_left = round.is_over()
                                 ? round.intermission_ticks
                                 : int64_t{to_ticks(client.map().rules.time_limit)} - round.ticks;
  json.field("isOver", round.is_over());
  json.field("winner", round.winner);
  json.field("secondsLeft", whole_seconds(std::max<int64_t>(ticks_left, 0)));
}

void show_kill(const client::Client& client, const Killed& killed) {
  emit("kill", [&](Json& json) {
    json.object([&] {
      write_person(json.key("killer"), client, killed.killer);
      write_person(json.key("victim"), client, killed.victim);
    });
  });
}

// Someone in the menu is shown the new map from above, and is not thrown into it.
void notice_new_map(const std::string& name) {
  if (name.empty() || name == match_view.map_name) return;
  match_view.map_name = name;
  if (page().screen == "menu") set_playing(false);
}

}  // namespace

void show_match() {
  const client::Client& client = page().client;
  match_view.match.publish([&](Json& json) { json.object([&] { write_match(json, client); }); });
  match_view.round.publish([&](Json& json) { json.object([&] { write_round(json, client); }); });
  match_view.maps.publish([&](Json& json) {
    json.array([&] {
      for (const std::string& name : client.map_names()) json.value(name);
    });
  });
  match_view.scoreboard_held.publish(
      [](Json& json) { json.value(page().controls.holds(client::Action::scoreboard)); });
  for (const client::SceneEvent& happened : page().scene.events) {
    if (const auto* killed = std::get_if<Killed>(&happened.event)) show_kill(client, *killed);
  }
  notice_new_map(client.replica().name());
}

}  // namespace qek::web
