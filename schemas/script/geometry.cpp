#include "schemas/script/operation.hpp"
#include "sim/tools/ramp.hpp"

namespace qek::script {
namespace {

uint8_t read_material(ScriptLine& line) {
  return static_cast<uint8_t>(line.integer("the material", 0, UINT8_MAX));
}

// No material, one for the whole cube, or one for each face.
Faces read_faces(ScriptLine& line) {
  if (line.words_left() == 0) return {};
  if (line.words_left() < kFaceCount) return all_faces(read_material(line));
  Faces faces{};
  for (uint8_t& material : faces) material = read_material(line);
  return faces;
}

void run_edit(ScriptRun& run, const RegionEdit& edit) {
  run.map.world = edited(run.map.world, edit, run.work);
}

Result<> run_build(ScriptLine& line, ScriptRun& run) {
  const Box box = read_box(line);
  const Faces faces = read_faces(line);
  return line.finish().map([&] {
    run_edit(run, {EditOp::build, box, faces[0]});
    for (int face = 1; face < kFaceCount; ++face) {
      if (faces[face] != faces[0]) run_edit(run, {EditOp::paint, box, faces[face], Face(face)});
    }
  });
}

Result<> run_carve(ScriptLine& line, ScriptRun& run) {
  const Box box = read_box(line);
  return line.finish().map([&] { run_edit(run, {EditOp::carve, box}); });
}

Result<> run_paint(ScriptLine& line, ScriptRun& run) {
  const Box box = read_box(line);
  const Face face = line.face("the face");
  const uint8_t material = read_material(line);
  return line.finish().map([&] { run_edit(run, {EditOp::paint, box, material, face}); });
}

Result<> run_ramp(ScriptLine& line, ScriptRun& run) {
  const bool hangs = line.take_last("ceiling");
  const Box box = read_box(line);
  const Ramp ramp{touched_cells(box), line.face("the direction"), read_faces(line), hangs};
  if (!Cube().box().contains(box)) line.reject("a ramp must lie inside the world");
  if (axis_of(ramp.towards) == 1) line.reject("a ramp rises towards +x, -x, +z or -z");
  if (ramp.rise() > ramp.run()) {
    line.reject(concat("the ramp rises ", ramp.rise(), " in ", ramp.run(),
                       ", and cubes cannot slope by more than 45 degrees"));
  }
  return line.finish().map([&] { run.map.world = with_ramp(run.map.world, ramp, run.work); });
}

Result<> run_deformed(ScriptLine& line, ScriptRun& run) {
  Cube cube;
  for (int axis = 0; axis < 3; ++axis) {
    cube.min[axis] = line.integer(kAxisNames[axis], 0, kWorldSize - kCellSize);
  }
  cube.size = line.integer("the size", kCellSize, kWorldSize);
  if (!cube.is_aligned()) {
    line.reject("the size must be a power of two, and x, y and z multiples of it");
  }
  Corners corners{};
  for (int8_t& offset : corners) {
    offset = static_cast<int8_t>(line.integer("a corner offset", INT8_MIN, INT8_MAX));
  }
  const Patch patch{{{cube, Node::deformed(corners, read_faces(line))}}};
  return line.finish().map([&] { run.map.world = edited(run.map.world, patch, run.work); });
}

constexpr auto kGeometryOperations = std::to_array<Operation>({
    {"build", "x0 y0 z0 x1 y1 z1 [material]", run_build},
    {"carve", "x0 y0 z0 x1 y1 z1", run_carve},
    {"paint", "x0 y0 z0 x1 y1 z1 face material", run_paint},
    {"ramp", "x0 y0 z0 x1 y1 z1 direction [material] [ceiling]", run_ramp},
    {"deformed", "x y z size o0 o1 o2 o3 o4 o5 o6 o7 [material]", run_deformed},
});

}  // namespace

std::span<const Operation> geometry_operations() { return kGeometryOperations; }

Box read_box(ScriptLine& line) {
  // Boxes are clamped to the world, so this only keeps the arithmetic in range.
  constexpr int kFarthestCoordinate = 1'000'000;
  constexpr std::array kLowNames{"x0", "y0", "z0"};
  constexpr std::array kHighNames{"x1", "y1", "z1"};
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = line.integer(kLowNames[axis], -kFarthestCoordinate, kFarthestCoordinate);
  }
  for (int axis = 0; axis < 3; ++axis) {
    box.max[axis] = line.integer(kHighNames[axis], -kFarthestCoordinate, kFarthestCoordinate);
    if (box.max[axis] <= box.min[axis]) {
      line.reject(concat("the box is empty: ", kHighNames[axis], " (", box.max[axis],
                         ") must be more than ", kLowNames[axis], " (", box.min[axis], ")"));
    }
  }
  return box;
}

}  // namespace qek::script
