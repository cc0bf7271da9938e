#pragma once

#include <vector>

#include "frontends/render/view.hpp"
#include "frontends/web/bridge/messages.hpp"

namespace qek::web {

inline constexpr float kTagSteps = 4000;  // across the screen, as in page/hud/placing.js

// For each player in sight, an id and then x and y in steps across the screen. A ghost's id is
// -1, less its slot.
inline constexpr ViewTopic<int32_t> kTags{"tags"};

// Tells page/hud/tags.js where the names over players' heads go.
class NameTags {
 public:
  void show(const client::Scene& scene, render::Viewport viewport);

 private:
  std::vector<int32_t> numbers_;
};

}  // namespace qek::web
