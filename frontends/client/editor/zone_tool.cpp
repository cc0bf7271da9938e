#include "frontends/client/editor/zone_tool.hpp"

#include <algorithm>
#include <utility>

#include "frontends/client/editor/pointer.hpp"
#include "sim/world/hull.hpp"

namespace qek::client {
namespace {

// In player units.
constexpr float kSignReach = 12;
constexpr float kFirstAimDistance = 192;
constexpr float kGateHeight = 64;

// The next kind that has a box, forwards or backwards.
ZoneKind next_box_kind(ZoneKind kind, int step) {
  constexpr int kKinds = kZoneKindNames.size();
  const auto next = ZoneKind((static_cast<int>(kind) + step + kKinds) % kKinds);
  return Zone{next}.has_box() ? next : next_box_kind(next, step);
}

// A selection is dragged just behind a surface, where nobody could enter it, so the zone goes on
// that surface. One layer on a floor is made as tall as a gate.
Box box_for(const Selection& selection, int grid, float scale) {
  Box box = selection.box;
  const int thickness = box.size()[axis_of(selection.face)];
  if (!selection.stands_out) box = shifted(box, normal_of(selection.face) * thickness);
  if (selection.face == Face::pos_y && thickness <= grid) {
    box.max.y = std::max(box.max.y, box.min.y + static_cast<int>(kGateHeight * scale));
  }
  box = {glm::max(box.min, 0), glm::min(box.max, kWorldSize)};
  return box.empty() ? selection.box : box;
}

Zone as_kind(const Zone& old, ZoneKind kind, uint16_t yaw, float scale) {
  Zone zone{kind, old.box};
  if (!zone.has_target()) return zone;
  const Vec3 middle = Vec3(old.box.min + old.box.max) / 2.0F;
  const Vec3 ahead =
      Vec3(middle.x, old.box.min.y, middle.z) + forward_dir(yaw) * (kFirstAimDistance * scale);
  zone.target = old.has_target() ? old.target : Hull(scale).clamped(glm::round(ahead));
  return zone;
}

}  // namespace

ZoneBounds bounds_of(const Zone& zone, float scale) {
  if (zone.has_box()) return {zone.box.min, zone.box.max};
  return {zone.target - kSignReach * scale, zone.target + kSignReach * scale};
}

std::optional<size_t> zone_along(const Map& map, const Ray& ray) {
  std::optional<size_t> nearest;
  float least = 0;
  for (size_t index = 0; index < map.zones.size(); ++index) {
    const ZoneBounds bounds = bounds_of(map.zones[index], map.rules.scale);
    const std::optional<float> distance = distance_to_box(ray, bounds.min, bounds.max);
    if (!distance) continue;
    const float rank = *distance > 0 ? *distance : ray.length + 1;
    if (nearest && rank >= least) continue;
    nearest = index;
    least = rank;
  }
  return nearest;
}

void ZoneTool::choose(const Map& map, size_t index) {
  chosen_ = map.zones[index];
  index_ = index;
  count_ = map.zones.size();
}

void ZoneTool::follow(const Map& map) {
  if (!chosen_) return;
  const auto found = std::find(map.zones.begin(), map.zones.end(), *chosen_);
  if (found != map.zones.end()) return choose(map, found - map.zones.begin());
  if (map.zones.size() == count_) return choose(map, index_);
  let_go();
}

EditRequest ZoneTool::add(const Map& map, Zone zone) {
  chosen_ = zone;
  index_ = map.zones.size();
  count_ = index_ + 1;
  return AddZone{std::move(zone)};
}

std::optional<EditRequest> ZoneTool::replace(const Zone& with) {
  if (!is_well_formed(with)) return std::nullopt;
  return ReplaceZone{std::exchange(*chosen_, with), with};
}

EditRequest ZoneTool::make(const Map& map, const Selection& selection, int grid, uint16_t yaw) {
  const bool is_second_start = kind_ == ZoneKind::start && map.zones.has_start();
  const Zone blank{.box = box_for(selection, grid, map.rules.scale)};
  return add(map,
             as_kind(blank, is_second_start ? ZoneKind::checkpoint : kind_, yaw, map.rules.scale));
}

EditRequest ZoneTool::make_sign(const Map& map, Vec3 place, std::string text) {
  return add(map, {.kind = ZoneKind::sign, .target = place, .text = std::move(text)});
}

std::optional<EditRequest> ZoneTool::step_kind(const Map& map, int step, uint16_t yaw) {
  if (!chosen_->has_box()) return std::nullopt;
  kind_ = next_box_kind(chosen_->kind, step);
  return replace(as_kind(*chosen_, kind_, yaw, map.rules.scale));
}

std::optional<EditRequest> ZoneTool::aim(Vec3 target) {
  Zone zone = *chosen_;
  zone.target = target;
  return replace(zone);
}

std::optional<EditRequest> ZoneTool::turn() {
  Zone zone = *chosen_;
  const int next = zone.turns ? zone.yaw + kFullTurn / 8 : 0;
  zone.turns = next < kFullTurn;
  zone.yaw = static_cast<uint16_t>(zone.turns ? next : 0);
  return replace(zone);
}

std::optional<EditRequest> ZoneTool::slide(IVec3 offset) {
  Zone zone = *chosen_;
  if (zone.has_box()) {
    zone.box = shifted(zone.box, offset);
  } else {
    zone.target += Vec3(offset);
  }
  return replace(zone);
}

std::optional<EditRequest> ZoneTool::raise_top(int units) {
  Zone zone = *chosen_;
  zone.box.max.y += units;
  return replace(zone);
}

std::optional<EditRequest> ZoneTool::reword(std::string text) {
  Zone zone = *chosen_;
  zone.text = std::move(text);
  return replace(zone);
}

EditRequest ZoneTool::remove() { return RemoveZone{*std::exchange(chosen_, std::nullopt)}; }

}  // namespace qek::client
