#pragma once

#include <cmath>

#include "frontends/render/palette.hpp"
#include "schemas/text.hpp"

namespace qek::web {

// As "#rrggbb".
inline std::string css_colour(render::Colour colour) {
  constexpr float kFull = 255;
  std::string text = "#";
  for (int channel = 0; channel < 3; ++channel) {
    text += format_hex(std::lround(colour[channel] * kFull), 2);
  }
  return text;
}

}  // namespace qek::web
