#pragma once

#include <string_view>

// The console in the page. The other half is page/hud/console.js.
namespace qek::web {

// Runs a line that was not typed, and so is neither echoed nor kept in the history.
void run_in_console(std::string_view line);

// Says whether the key has a bind.
bool run_bind(std::string_view key);

// Tells the player, once, when the client has kept a report of an unexplained correction.
void offer_desync_report();

}  // namespace qek::web
