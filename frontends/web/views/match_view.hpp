#pragma once

namespace qek::web {

// Tells the scoreboard, the kill feed and the menu what has changed in the match.
void show_match();

}  // namespace qek::web
