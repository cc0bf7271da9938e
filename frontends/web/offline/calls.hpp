#pragma once

#include "frontends/web/bridge/calls.hpp"

// What page/offline/worker.js asks of the offline host.
namespace qek::web::offline {

struct App;

// These two take what an earlier visit kept. They come before `start`, and the rest come after.
void add_map(App& app, const std::string& name, PassedBytes file);
// One that cannot be read is left out, and left in the browser.
bool add_record(App& app, PassedBytes file);
void start(App& app, const std::string& last_map, double unix_ms);

void receive(App& app, PassedBytes packet);
// Runs the ticks that have fallen due.
void advance(App& app, double seconds);
// Emits the maps that have changed since the last time, and the current map's name if that has.
void keep_maps(App& app);
// Emits the game so far.
void save_recording(App& app);

// Emits the file, or why there is none. It needs no game, so it may come before `start`.
void export_stl(App& app, PassedBytes cmap);

}  // namespace qek::web::offline
