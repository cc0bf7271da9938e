#pragma once

#include "frontends/web/bridge/messages.hpp"

// The main loop, which page/frame.js turns.
namespace qek::web::game {

struct App;

// False if the browser has no WebGL.
bool start_graphics(App& app);
void stop_graphics(App& app);

// The resolution for the next frame, in percent of the screen's.
inline constexpr ViewTopic<int32_t> kResolution{"resolution"};

void run_frame(App& app, double now_ms, int width, int height);

// Keeps a hidden tab up with its server, so that nothing is waiting when it is shown again.
void run_hidden(App& app, double now_ms);

}  // namespace qek::web::game
