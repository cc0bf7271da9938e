#pragma once

#include "frontends/client/controls.hpp"
#include "frontends/client/scene.hpp"
#include "frontends/client/settings.hpp"

namespace qek::web {

// What the page's parts share. There is one, because JavaScript's calls carry no context.
struct Page {
  client::Settings settings;
  client::Controls controls;
  client::Scene scene;  // of the latest frame
};

Page& page();

}  // namespace qek::web
