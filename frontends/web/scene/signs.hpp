#pragma once

#include <vector>

#include "frontends/client/scene/zone_labels.hpp"
#include "frontends/render/view.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/scene/css_colour.hpp"

namespace qek::web {
namespace message {

struct SignText {
  std::string text;
  ZoneKind kind{};

  void json_fields(auto field) const {
    field("text", text);
    field("isSign", kind == ZoneKind::sign);
    field("colour", css_colour(render::zone_colour(kind)));
  }
};

// One for each of the map's zones.
struct SignTexts {
  static constexpr const char* kTopic = "sign_texts";
  std::vector<SignText> signs;
  void json_fields(auto field) const { field("signs", signs); }
};

}  // namespace message

// For each label in sight, its index, x and y in steps across the screen, and its distance.
inline constexpr ViewTopic<int32_t> kSigns{"signs"};

// Tells page/hud/signs.js what the signs and the zones' labels say, and where they go.
class Signs {
 public:
  void show(const client::Scene& scene, render::Viewport viewport);

 private:
  client::ZoneLabels labels_;
  Zones described_;
  std::vector<int32_t> numbers_;
};

}  // namespace qek::web
