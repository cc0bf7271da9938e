#include "schemas/import/vox/convert.hpp"

#include "schemas/import/open_spawns.hpp"
#include "schemas/import/vox/voxel_world.hpp"
#include "schemas/import/wording.hpp"

namespace qek::importer {
namespace {

Box upright_box(const Box& box) {
  return {{box.min.x, box.min.z, -box.max.y}, {box.max.x, box.max.z, -box.min.y}};
}

Box box_in_scene(const Box& box) {
  return {{box.min.x, -box.max.z, box.min.y}, {box.max.x, -box.min.z, box.max.y}};
}

struct Extent {
  Box bounds;
  size_t voxels = 0;
};

Extent extent_within(const Vox& vox, const std::optional<Box>& box) {
  Extent extent;
  for_each_voxel(vox, [&](IVec3 voxel, uint8_t /*colour*/) {
    const Box cell{upright(voxel), upright(voxel) + 1};
    if (box && !box->overlaps(cell)) return;
    extent.bounds = enclosing(extent.bounds, cell);
    ++extent.voxels;
  });
  return extent;
}

// The part of a scene that is too large, around the voxel that is nearest to its centre of mass.
Box part_that_fits(const Vox& vox, const Extent& whole, float scale) {
  glm::dvec3 centre(0);
  for_each_voxel(vox, [&](IVec3 voxel, uint8_t /*colour*/) { centre += upright(voxel); });
  centre /= static_cast<double>(whole.voxels);
  glm::dvec3 nearest(INT32_MAX);
  for_each_voxel(vox, [&](IVec3 voxel, uint8_t /*colour*/) {
    const glm::dvec3 point(upright(voxel));
    if (glm::distance(point, centre) < glm::distance(nearest, centre)) nearest = point;
  });
  const IVec3 room = room_at(scale);
  const IVec3 last = glm::max(whole.bounds.min, whole.bounds.max - room);
  const IVec3 first = glm::clamp(IVec3(nearest) - room / 2, whole.bounds.min, last);
  return {first, first + room};
}

Frame frame_on_floor(const Box& bounds, float scale) {
  const IVec3 room = room_at(scale);
  // Whole blocks of voxels make whole cubes only on a coarse grid.
  constexpr int kGrid = 16;
  IVec3 margin = (room - bounds.size()) / 2 / kGrid * kGrid;
  margin.y = room.x - room.y;
  return {scale, bounds.min - margin, bounds};
}

}  // namespace

Result<Imported> convert_vox(const Vox& vox, const Options& options) {
  const Extent whole = extent_within(vox, std::nullopt);
  if (whole.voxels == 0) return fail("the scene shows no voxels");
  Imported imported{
      .format = concat("MagicaVoxel, VOX ", vox.version),
      .read = concat(counted(whole.voxels, "voxel"), ", from ", counted(vox.models, "model"),
                     " placed ", counted(vox.placements.size(), "time"))};
  note(imported.left_out, vox.hidden_objects, "hidden object");
  note(imported.left_out, vox.later_frames, "later frame", " of animation");

  Extent part = options.box ? extent_within(vox, upright_box(*options.box)) : whole;
  if (part.voxels == 0) return fail("there is nothing inside that box");
  const Result<float> fitting = scale_for_box(part.bounds, options.scale);
  if (!fitting && options.box) return fail(fitting.error());
  const float scale = fitting.value_or(options.scale.value_or(kLeastScale));
  if (fitting) {
    note(imported.left_out, whole.voxels - part.voxels, "voxel", " outside the box");
  } else {
    part = extent_within(vox, part_that_fits(vox, whole, scale));
    imported.warnings.push_back(
        concat("the scene is ", describe_size(whole.bounds.size()), ", and at scale ", scale,
               " the world holds ", describe_size(room_at(scale)), ", so it was cropped and lost ",
               counted(whole.voxels - part.voxels, "voxel")));
  }
  const Frame frame = frame_on_floor(part.bounds, scale);
  if (frame.magnification() < kCellSize) {
    imported.warnings.emplace_back("at scale 0.25, eight voxels merge into each of Qek's cubes");
  }
  imported.box = box_in_scene(frame.kept);
  imported.offset = frame.to_world(Vec3(0));
  options.on_progress(20);

  const Result<Node> world = voxel_world(vox, frame);
  if (!world) return fail(world.error());
  imported.map = {.world = *world, .rules = arena_rules(scale)};
  options.on_progress(70);

  // A scene with little ground of its own is played from the floor plane around it.
  constexpr size_t kEnoughSpawns = 8;
  Collider collider(*world, scale);
  std::vector<SpawnPoint>& spawns = imported.map.spawns;
  for (const int margin : {0, 32, 96}) {
    const Box area = frame.to_world(grown(frame.kept, {margin, 1, margin}));
    spawns = spawns_on_open_ground(collider, area.intersection(Cube{}.box()),
                                   [](Vec3 /*feet*/) { return true; });
    if (spawns.size() >= kEnoughSpawns) break;
  }
  if (spawns.empty()) return fail("there is no room in the scene for a player to stand");
  return imported;
}

}  // namespace qek::importer
