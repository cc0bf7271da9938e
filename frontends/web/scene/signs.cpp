#include "frontends/web/scene/signs.hpp"

#include "frontends/web/scene/name_tags.hpp"

namespace qek::web {
namespace {

constexpr size_t kNumbersPerSign = 4;

// The page alone knows how large a label is, so this goes by a usual one.
bool is_behind_any(glm::ivec2 steps, std::span<const int32_t> nearer) {
  constexpr glm::vec2 kReach = glm::vec2(0.1F, 0.035F) * kTagSteps;
  for (size_t at = 0; at < nearer.size(); at += kNumbersPerSign) {
    const glm::vec2 apart = glm::abs(steps - glm::ivec2(nearer[at + 1], nearer[at + 2]));
    if (apart.x < kReach.x && apart.y < kReach.y) return true;
  }
  return false;
}

}  // namespace

void Signs::show(const client::Scene& scene, render::Viewport viewport) {
  const bool showed_any = !numbers_.empty();
  numbers_.clear();
  if (scene.zones != described_) {
    // The page hears of the texts only after this frame, so nothing is placed until the next.
    described_ = scene.zones;
    message::SignTexts texts;
    for (std::string& text : client::label_texts(scene.zones)) {
      texts.signs.push_back({std::move(text), scene.zones.list()[texts.signs.size()].kind});
    }
    emit(texts);
  } else if (!scene.zones.empty()) {
    const render::View view(scene.camera, viewport);
    for (const client::PlacedLabel& label : labels_.choose(scene)) {
      const std::optional<glm::vec2> place = view.project(label.position);
      if (!place) continue;
      const glm::ivec2 steps(*place * kTagSteps + 0.5F);
      if (is_behind_any(steps, numbers_)) continue;
      numbers_.insert(numbers_.end(), {static_cast<int32_t>(label.zone), steps.x, steps.y,
                                       static_cast<int32_t>(label.distance)});
    }
  }
  if (showed_any || !numbers_.empty()) kSigns.lend(numbers_);
}

}  // namespace qek::web
