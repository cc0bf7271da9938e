#pragma once

#include "frontends/client/input/controls.hpp"
#include "frontends/client/settings.hpp"
#include "frontends/client/viewer/viewer.hpp"
#include "frontends/web/scene/frame_clock.hpp"
#include "frontends/web/scene/graphics.hpp"
#include "frontends/web/scene/name_tags.hpp"
#include "frontends/web/scene/signs.hpp"
#include "frontends/web/scene/sound.hpp"
#include "frontends/web/viewer/viewer_view.hpp"

namespace qek::web::viewer {

// All that the replay viewer keeps from one of JavaScript's calls to the next.
struct App {
  client::Settings settings;  // the game's, which cannot change while a recording is open
  client::Controls controls;
  std::optional<client::Viewer> viewer;  // while a recording is open

  FrameClock clock;
  uint32_t frames = 0;  // of this recording, so far
  client::Scene scene;
  Graphics graphics;
  client::SoundCues sounds;
  NameTags tags;
  Signs signs;
  ViewerView view;
};

}  // namespace qek::web::viewer
