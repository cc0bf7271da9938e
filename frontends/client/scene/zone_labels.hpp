#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontends/client/scene/scene.hpp"

// The words that stand in the world: signs, and the names of zones.
namespace qek::client {

// One for each zone, in order.
std::vector<std::string> label_texts(const Zones& zones);

struct PlacedLabel {
  size_t zone = 0;  // its index
  Vec3 position{0};
  float distance = 0;  // from the camera, in player units
};

// Chooses the labels that are worth showing: the nearest of those ahead and in plain sight.
class ZoneLabels {
 public:
  static constexpr size_t kMostShown = 12;

  // Valid until the next call.
  std::span<const PlacedLabel> choose(const Scene& scene);

 private:
  std::vector<PlacedLabel> labels_;
};

}  // namespace qek::client
