#pragma once

#include "sim/map.hpp"
#include "tests/support/property.hpp"

// Random maps and changes, for the formats and the store. Everything falls in one small corner of
// the world, so that changes often meet.
namespace qek::test {

inline Box any_corner_box() {
  const IVec3 min{any_int(0, 47), any_int(0, 47), any_int(0, 47)};
  return {min, min + IVec3{any_int(1, 16), any_int(1, 16), any_int(1, 16)}};
}

inline Patch any_slope_patch() {
  const int size = 2 << any_int(0, 3);
  const int last = 64 / size - 1;
  const Cube cube{IVec3{any_int(0, last), any_int(0, last), any_int(0, last)} * size, size};
  Corners corners{};
  for (int8_t& offset : corners) offset = static_cast<int8_t>(any_int(-128, 127));
  Faces faces{};
  for (uint8_t& material : faces) material = static_cast<uint8_t>(any_int(0, 255));
  return {{{cube, Node::deformed(corners, faces)}}};
}

inline std::string any_map_text() {
  constexpr std::array kTexts{"Tower", "Jump #2 – then 1,5 m", "Zoë's <b>\"way\"</b> 🚀", "1 2 3"};
  return kTexts[any_int(0, kTexts.size() - 1)];
}

inline Zone any_zone() {
  Zone zone{ZoneKind(any_int(0, kZoneKindNames.size() - 1))};
  if (zone.has_box()) zone.box = any_corner_box();
  if (!zone.has_box()) zone.text = any_map_text();
  if (zone.has_target()) zone.target = {any_float(0, 1024), any_float(0, 1024), any_float(0, 1024)};
  zone.turns = zone.kind == ZoneKind::teleport && any_bool();
  if (zone.turns) zone.yaw = static_cast<uint16_t>(any_int(0, UINT16_MAX));
  return zone;
}

inline MapChange any_map_change() {
  switch (any_int(0, 10)) {
    case 10: return SpliceZones{0, 0, {any_zone()}};
    case 9: return SetTitle{any_map_text()};
    case 8:
      return SetBots{static_cast<uint8_t>(any_int(0, kMaxMapBots)),
                     static_cast<uint8_t>(any_int(0, 2))};
    case 7: {
      const int rule = any_int(0, kRules.size() - 1);
      if (const auto choices = kRules[rule].choices; !choices.empty()) {
        return SetRule{static_cast<uint8_t>(rule),
                       choices[any_int(0, static_cast<int>(choices.size()) - 1)]};
      }
      const float value = any_float(kRules[rule].min, kRules[rule].max);
      return SetRule{static_cast<uint8_t>(rule), std::min(value, kRules[rule].max)};
    }
    case 6: {
      SetSpawns set{std::vector<SpawnPoint>(any_int(0, 3))};
      for (SpawnPoint& spawn : set.spawns) {
        spawn.position = {any_float(0, 1024), any_float(0, 1024), any_float(0, 1024)};
        spawn.yaw = static_cast<uint16_t>(any_int(0, UINT16_MAX));
      }
      return set;
    }
    case 5: return any_slope_patch();
    default:
      return RegionEdit{EditOp(std::max(any_int(0, 3), 1) % 3), any_corner_box(),
                        static_cast<uint8_t>(any_int(0, 9)), Face(any_int(0, kFaceCount - 1))};
  }
}

inline Map any_edited_map() {
  Map map{.bots = static_cast<uint8_t>(any_int(0, kMaxMapBots))};
  for (int changes = any_int(0, 24); changes > 0; --changes) apply_change(map, any_map_change());
  return map;
}

// The 8-unit block at this place in a row.
inline RegionEdit block_edit(int place, EditOp op = EditOp::build, uint8_t material = 1) {
  const IVec3 min{place % 64 * 16, 512, place / 64 * 16};
  return {op, {min, min + 8}, material};
}

inline Map with_change(Map map, const MapChange& change) {
  EXPECT_EQ(apply_change(map, change), std::nullopt);
  return map;
}

}  // namespace qek::test
