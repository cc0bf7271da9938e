#include "frontends/client/scene/zone_labels.hpp"

#include <algorithm>

#include "schemas/map_text.hpp"
#include "sim/world/ray.hpp"

namespace qek::client {
namespace {

// In player units.
constexpr float kReadingDistance = 640;
constexpr float kHighestLabel = 72;  // above the foot of a tall zone

constexpr size_t kMostRaysForLabels = 32;

Vec3 label_position(const Zone& zone, float scale) {
  if (!zone.has_box()) return zone.target;
  const Vec3 middle = Vec3(zone.box.min + zone.box.max) / 2.0F;
  return {
      middle.x,
      std::min<float>(zone.box.max.y, static_cast<float>(zone.box.min.y) + kHighestLabel * scale),
      middle.z};
}

}  // namespace

std::vector<std::string> label_texts(const Zones& zones) {
  std::vector<std::string> texts;
  int checkpoints = 0;
  for (const Zone& zone : zones) {
    texts.push_back(zone.has_box() ? std::string(name_of(zone.kind)) : tidy_map_text(zone.text));
    if (zone.kind == ZoneKind::checkpoint) texts.back() += concat(' ', ++checkpoints);
  }
  return texts;
}

std::span<const PlacedLabel> ZoneLabels::choose(const Scene& scene) {
  const Camera& camera = scene.camera;
  const Vec3 ahead = view_dir(camera.aim);
  labels_.clear();
  labels_.reserve(scene.zones.size());
  size_t checkpoint = 0;
  for (size_t index = 0; index < scene.zones.size(); ++index) {
    const Zone& zone = scene.zones[index];
    const bool is_checkpoint = zone.kind == ZoneKind::checkpoint;
    const bool is_next = is_checkpoint && checkpoint++ == scene.checkpoints_passed;
    // In play, a pad and a reset speak for themselves.
    const bool is_quiet =
        zone.kind == ZoneKind::pad || zone.kind == ZoneKind::reset || (is_checkpoint && !is_next);
    if (is_quiet && !scene.editing) continue;
    const Vec3 position = label_position(zone, scene.rules.scale);
    const float distance = glm::distance(position, camera.eye) / scene.rules.scale;
    const bool is_in_range = distance < kReadingDistance || is_next || scene.editing;
    if (is_in_range && glm::dot(position - camera.eye, ahead) > 0)
      labels_.push_back({index, position, distance});
  }
  // A few at a time, since most of a thousand are never shown.
  size_t shown = 0;
  for (size_t tried = 0; tried < std::min(labels_.size(), kMostRaysForLabels) && shown < kMostShown;
       ++tried) {
    const auto next = labels_.begin() + static_cast<std::ptrdiff_t>(tried);
    std::iter_swap(
        next, std::min_element(next, labels_.end(), [](const PlacedLabel& a, const PlacedLabel& b) {
          return a.distance < b.distance;
        }));
    // A sign may be written just on the face of its wall.
    const Vec3 before =
        next->position + direction_or(camera.eye - next->position, kUp) * float{kCellSize};
    if (can_see(scene.collider(), camera.eye, before)) labels_[shown++] = *next;
  }
  return {labels_.data(), shown};
}

}  // namespace qek::client
