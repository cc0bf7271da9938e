#include "sim/zones/zone.hpp"

#include <algorithm>

#include "sim/hash.hpp"

namespace qek {

int first_version_with(ZoneKind kind) { return kind <= ZoneKind::sign ? 2 : kSimVersion; }

bool is_map_text(std::string_view text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  return text.size() <= kMaxMapTextBytes && !text.starts_with(' ') && !text.ends_with(' ') &&
         std::none_of(text.begin(), text.end(), is_control);
}

bool is_well_formed(const Zone& zone) {
  const bool is_box_right =
      zone.has_box() ? !zone.box.empty() && Cube{}.box().contains(zone.box) : zone.box == Box{};
  const bool is_target_right =
      zone.has_target() ? is_in_world(zone.target) : zone.target == Vec3(0);
  const bool is_yaw_right = zone.turns ? zone.kind == ZoneKind::teleport : zone.yaw == 0;
  return static_cast<size_t>(zone.kind) < kZoneKindNames.size() && is_box_right &&
         is_target_right && is_yaw_right && is_map_text(zone.text) &&
         zone.text.empty() == zone.has_box();
}

Zones::Zones(std::vector<Zone> list) {
  if (list.empty()) return;
  auto shared = std::make_shared<Shared>();
  shared->hash = hash_zones(list);
  shared->groups.resize((list.size() + 63) / 64);
  for (size_t index = 0; index < list.size(); ++index) {
    const Zone& zone = list[index];
    if (zone.kind == ZoneKind::checkpoint) shared->checkpoints.push_back(zone.box);
    if (zone.kind == ZoneKind::start) shared->has_start = true;
    Group& group = shared->groups[index / 64];
    const uint64_t bit = uint64_t{1} << index % 64;
    for (int axis = 0; axis < 3; ++axis) {
      for (int slab = 0; slab < kSlabs; ++slab) {
        if (zone.box.min[axis] < (slab + 1) * kSlabSize) group.begun[axis][slab] |= bit;
        if (zone.box.max[axis] > slab * kSlabSize) group.unended[axis][slab] |= bit;
      }
    }
  }
  shared->list = std::move(list);
  shared_ = std::move(shared);
}

const std::vector<Zone>& Zones::list() const {
  static const std::vector<Zone> none;
  return shared_ ? shared_->list : none;
}

}  // namespace qek
