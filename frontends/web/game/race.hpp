#pragma once

#include "frontends/client/input/controls.hpp"
#include "frontends/client/race/ghosts.hpp"
#include "frontends/client/race/jump_coach.hpp"
#include "frontends/client/race/rewinder.hpp"
#include "frontends/client/race/watcher.hpp"
#include "frontends/web/bridge/calls.hpp"

// Ghosts, practice and watching: what their keys and buttons do, and what they add to a frame.
namespace qek::web::game {

struct App;

struct Race {
  client::Ghosts ghosts;
  client::Rewinder rewinder;
  client::JumpCoach coach;
  client::Watcher watcher;
  std::optional<Savepoint> saved;
  std::optional<double> takes_over_at;    // on a ghost's clock, once the player is in the arena
  std::optional<int> goes_to_checkpoint;  // likewise
  std::string map_name;                   // that the saved position and the rewinder are for
};

// After each command that is predicted.
void note_command(App& app, const Player& player, const Events& events);
// Before a frame's commands. True while they are to be idle, because the player is rewinding.
bool hold_rewind(App& app, float seconds);
// Once the client has filled the scene.
void show_race(App& app, float seconds);

// False for an action that is not a racer's.
bool start_race_action(App& app, std::string_view key, client::Action action);
// Carries on from there, and turns the view as it was.
void go_to(App& app, const Savepoint& savepoint);

// The page's calls. A record's id is sixteen hexadecimal digits.
void toggle_rival(App& app, const std::string& id);
bool add_rival(App& app, const std::string& name, PassedBytes run);
void drop_rival(App& app, int slot);
void take_over(App& app, double milliseconds);
void go_to_checkpoint(App& app, int checkpoint);
// Pass kNobody to stop.
void watch_player(App& app, int player);
// Whether the run finishes the current map, in this time.
bool finishes_here(App& app, PassedBytes run, int milliseconds);

}  // namespace qek::web::game
