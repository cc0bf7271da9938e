#include "frontends/web/game/race.hpp"

#include "frontends/client/race/ghost_figure.hpp"
#include "frontends/web/game/app.hpp"
#include "frontends/web/game/views/notices.hpp"
#include "sim/zones/practice.hpp"
#include "sim/zones/restart.hpp"

namespace qek::web::game {
namespace {

using client::Action;

// Only on a course is it worth saying why not: in a fight these keys get hit by accident.
bool check_practice(App& app) {
  const Map& map = app.client.map();
  if (!allows_practice(map) && map.zones.has_start()) show_error(app, "Practice needs rule pvp 0.");
  return allows_practice(map) && app.client.self().is_in_play();
}

void tell_racer(const App& app, const char* text) { show_notice(app, {.text = text}); }

// From the last checkpoint itself, it goes to the one before.
void go_to_previous_checkpoint(App& app) {
  constexpr float kNear = 64;  // in player units
  const Map& map = app.client.map();
  const Player& self = app.client.self();
  int checkpoint = static_cast<int>(self.run.splits.size()) - 1;
  const std::optional<Savepoint> last = savepoint_at_checkpoint(map, checkpoint);
  if (last && glm::distance(last->body.position, self.body.position) < kNear * map.rules.scale) {
    --checkpoint;
  }
  go_to_checkpoint(app, checkpoint);
}

void practise(App& app, std::string_view key, Action action) {
  Race& race = app.race;
  const Player& self = app.client.self();
  switch (action) {
    case Action::save_position:
      race.saved = savepoint_of(self);
      race.saved->aim = app.controls.aim();  // the view may have turned since the last command
      return tell_racer(app, "Position saved.");
    case Action::load_position:
      return race.saved ? go_to(app, *race.saved) : tell_racer(app, "Save a position first.");
    case Action::previous_checkpoint: return go_to_previous_checkpoint(app);
    case Action::next_checkpoint:
      return go_to_checkpoint(app, static_cast<int>(self.run.splits.size()));
    case Action::take_over:
      return take_over(app, client::race_clock(self.run, self.commands, 1).value_or(0));
    default: app.controls.press(key, action);
  }
}

// Before the first lies the start.
void start_from_checkpoint(App& app, int checkpoint) {
  if (checkpoint < 0) return app.controls.tap(Action::restart);
  if (!check_practice(app)) return;
  std::optional<Savepoint> savepoint = savepoint_at_checkpoint(app.client.map(), checkpoint);
  if (!savepoint) return tell_racer(app, "There is no further checkpoint.");
  // The clock is set to the pacer's, so that its ghost sets off from here too.
  if (const client::Ghost* pacer = app.race.ghosts.pacer()) {
    const uint64_t split = pacer->track->time.clock_after(checkpoint);
    savepoint->commands = static_cast<uint32_t>(split * kTicksPerSecond / 1000);
  }
  go_to(app, *savepoint);
}

// The menu asks before the player is in the arena, so it waits until now.
void go_where_asked(App& app) {
  Race& race = app.race;
  if (const auto checkpoint = std::exchange(race.goes_to_checkpoint, std::nullopt)) {
    start_from_checkpoint(app, *checkpoint);
  }
  if (const auto milliseconds = std::exchange(race.takes_over_at, std::nullopt)) {
    const std::optional<Savepoint> savepoint = race.ghosts.savepoint_at(*milliseconds);
    if (!savepoint) tell_racer(app, "There is no ghost to take over from.");
    if (savepoint && check_practice(app)) go_to(app, *savepoint);
  }
}

void hear_race_news(App& app) {
  for (wire::RacingToClient& news : app.client.take_race_news()) {
    std::visit(Overloaded{[&](wire::Board& board) { app.race.ghosts.hear(std::move(board)); },
                          [&](const wire::RunData& data) {
                            const Result<> heard = app.race.ghosts.hear(data);
                            if (!heard) show_error(app, heard.error());
                          },
                          [&](const wire::RunResult& verdict) {
                            emit(message::Verdict{
                                verdict, medal_for(verdict.milliseconds, app.client.map().rules)});
                          },
                          [&](const wire::Watched& watched) { app.race.watcher.hear(watched); }},
               news);
  }
}

// What the clock of whoever's eyes these are would show, had it not stopped at the finish.
std::optional<double> clock_for_ghosts(const App& app) {
  if (app.race.watcher.watched() != kNobody) {
    const wire::Watched watched = app.race.watcher.shown(app.client);
    if (watched.phase == RunPhase::unstarted) return std::nullopt;
    return watched.milliseconds;
  }
  if (const Savepoint* past = app.race.rewinder.reached()) {
    return client::race_clock(past->run, past->commands, 1);
  }
  const Player& self = app.client.self();
  if (!self.is_in_play()) return std::nullopt;
  return client::race_clock(self.run, self.commands, app.client.tick_fraction());
}

void follow_watched(App& app) {
  client::Watcher& watcher = app.race.watcher;
  if (watcher.watched() == kNobody) return;
  const wire::RosterEntry* entry = app.client.find_in_roster(watcher.watched());
  if (entry == nullptr || entry->is_waiting) watch_player(app, watcher.next(app.client));
  if (watcher.fill_scene(app.client, app.scene)) {
    app.scene.camera.fov_degrees = app.settings.fov_degrees;
    app.scene.camera.scale = app.scene.rules.scale;
  }
}

}  // namespace

void note_command(App& app, const Player& player, const Events& events) {
  const Map& map = app.client.map();
  if (allows_practice(map)) app.race.rewinder.note(player, app.controls.aim().pitch);
  if (allows_restart(map)) app.race.coach.note(player, events, map.rules);
}

bool hold_rewind(App& app, float seconds) {
  client::Rewinder& rewinder = app.race.rewinder;
  if (app.controls.holds(Action::rewind) && app.client.self().is_in_play()) {
    rewinder.rewind(seconds);
  } else if (const std::optional<Savepoint> reached = rewinder.release()) {
    go_to(app, *reached);
  }
  return rewinder.reached() != nullptr;
}

void show_race(App& app, float seconds) {
  Race& race = app.race;
  if (!app.client.is_ready()) return;
  if (race.map_name != app.client.replica().name()) {
    race.map_name = app.client.replica().name();
    race.saved.reset();
    race.rewinder.clear();
  }
  hear_race_news(app);
  race.ghosts.follow(app.client, seconds);
  if (app.screen == Screen::game && app.client.self().is_in_play()) go_where_asked(app);

  follow_watched(app);
  race.rewinder.fill_scene(app.scene);
  if (const std::optional<double> clock = clock_for_ghosts(app)) {
    race.ghosts.fill_scene(app.scene, *clock, !app.settings.hide_ghost);
  }
  if (allows_practice(app.client.map()) && app.scene.eyes_of != kNobody) {
    client::thin_out_racers(app.scene, app.settings.hide_racers);
  }
}

bool start_race_action(App& app, std::string_view key, Action action) {
  const bool is_watching = app.race.watcher.watched() != kNobody;
  switch (action) {
    case Action::jump:
    case Action::restart:
      if (is_watching) watch_player(app, kNobody);
      return is_watching;
    case Action::watch:
      if (is_watching || allows_restart(app.client.map())) {
        const PlayerId next = app.race.watcher.next(app.client);
        if (next == kNobody && !is_watching) tell_racer(app, "There is nobody to watch.");
        watch_player(app, next);
      }
      return true;
    case Action::hide_racers:
      if (!allows_practice(app.client.map())) return true;
      app.settings.hide_racers = !app.settings.hide_racers;
      tell_racer(app,
                 app.settings.hide_racers ? "Other racers are hidden." : "Other racers are shown.");
      return true;
    case Action::save_position:
    case Action::load_position:
    case Action::rewind:
    case Action::previous_checkpoint:
    case Action::next_checkpoint:
    case Action::take_over:
      if (check_practice(app)) practise(app, key, action);
      return true;
    default: return false;
  }
}

void go_to(App& app, const Savepoint& savepoint) {
  app.client.restore(savepoint);
  app.controls.face(savepoint.aim);
}

void toggle_rival(App& app, const std::string& id) {
  if (const auto record = parse_hash(id)) app.race.ghosts.toggle_rival(*record);
}

bool add_rival(App& app, const std::string& name, PassedBytes run) {
  app.race.ghosts.follow(app.client, 1);  // the map may have come since the last frame
  const Result<> added = app.race.ghosts.add_rival(name, run.read());
  if (!added) show_error(app, added.error());
  return added.has_value();
}

void drop_rival(App& app, int slot) { app.race.ghosts.drop_rival(slot); }

void take_over(App& app, double milliseconds) { app.race.takes_over_at = milliseconds; }

void go_to_checkpoint(App& app, int checkpoint) { app.race.goes_to_checkpoint = checkpoint; }

void watch_player(App& app, int player) {
  app.race.watcher.watch(app.client, static_cast<PlayerId>(player));
  if (player != kNobody) app.editor.set_open(false);
  if (app.screen != Screen::menu && app.screen != Screen::viewer)
    set_playing(app, player == kNobody);
}

bool finishes_here(App& app, PassedBytes run, int milliseconds) {
  const Result<replay::RecordedRun> decoded = replay::decode_run(run.read());
  if (!decoded || !app.client.is_ready()) return false;
  Collider collider;
  const std::optional<replay::Track> track = track_of(app.client.map(), *decoded, collider);
  return track && track->time.milliseconds == static_cast<uint32_t>(milliseconds);
}

}  // namespace qek::web::game
