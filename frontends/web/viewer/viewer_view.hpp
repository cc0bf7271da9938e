#pragma once

#include "frontends/client/viewer/viewer.hpp"

// What the viewer's controls show.
namespace qek::web {

// Tells the page what does not change: the recording's length and marks.
void describe_recording(const client::Viewer& viewer);

// Tells the page where play has got to, and how the players stand.
void describe_moment(const client::Viewer& viewer);

}  // namespace qek::web
