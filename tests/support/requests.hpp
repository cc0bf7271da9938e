#pragma once

#include "sim/aim.hpp"
#include "sim/tools/request.hpp"
#include "tests/support/maps.hpp"

namespace qek::test {

inline Box any_square_box() {
  Box box = touched_cells(any_corner_box());
  box.max.z = box.min.z + box.size().x;
  return box;
}

inline IVec3 any_cell_corner(int low, int high) {
  return IVec3{any_int(low, high), any_int(low, high), any_int(low, high)} * kCellSize;
}

// Any kind of request, in the corner of the world where any_corner_box falls.
inline EditRequest any_request() {
  const auto byte = [](int low, int high) { return static_cast<uint8_t>(any_int(low, high)); };
  const Box box = any_corner_box();
  const Vec3 place(any_int(1, 3) * 32, kFloorHeight, 512);
  // Few enough that a request often names one that is there.
  const auto zone = [] { return Zone{ZoneKind(any_int(0, 3)), {{0, 0, 0}, {8, 8, 8}}}; };
  switch (any_int(0, 20)) {
    case 18: return AddZone{zone()};
    case 19: return ReplaceZone{zone(), any_zone()};
    case 20: return RemoveZone{zone()};
    case 5:
      return PushCorners{box,         static_cast<uint16_t>(2 << any_int(0, 3)), any_bool(),
                         byte(1, 15), static_cast<int16_t>(16 * any_int(-8, 8)), byte(0, 7)};
    case 6: return BuildRamp{box, face_on(2 * any_int(0, 1), any_bool()), byte(0, 7)};
    case 7: return Pull{box, Face(any_int(0, 5))};
    case 8: return Slide{box, any_cell_corner(-4, 4)};
    case 9: return PaintAll{box, byte(0, 7)};
    case 10: return Copy{box};
    case 11: return Paste{any_cell_corner(-2, 24), any_bool(), byte(0, 3)};
    case 12: return Rotate{any_square_box(), byte(1, 3)};
    case 13: return Mirror{box, byte(0, 2)};
    case 14: return Undo{};
    case 15: return Redo{};
    case 16: return AddSpawn{{place, static_cast<uint16_t>(any_int(0, 3) * kQuarterTurn)}};
    case 17: return RemoveSpawn{place};
    case 4: return RegionEdit{EditOp::paint, box, byte(0, 7), Face(any_int(0, 5))};
    case 3: return RegionEdit{EditOp::carve, box};
    default: return RegionEdit{EditOp::build, box, byte(0, 7)};
  }
}

}  // namespace qek::test
