#pragma once

#include "frontends/client/viewer/viewer.hpp"
#include "frontends/render/view.hpp"

// The replay viewer's side of the bridge. The other half is page/viewer/.
namespace qek::web {

// Null unless a recording is open.
client::Viewer* viewer();

// One frame of the open recording, in place of the game's.
void run_viewer_frame(float seconds, Viewport viewport);

}  // namespace qek::web
