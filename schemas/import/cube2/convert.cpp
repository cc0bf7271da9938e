#include "schemas/import/cube2/convert.hpp"

#include <algorithm>

#include "schemas/import/cube2/play/crop.hpp"
#include "schemas/import/cube2/play/entities.hpp"
#include "schemas/import/cube2/shapes/clip.hpp"
#include "schemas/import/cube2/shapes/paint.hpp"
#include "schemas/import/cube2/shapes/sky.hpp"
#include "schemas/import/tidy_world.hpp"
#include "schemas/import/wording.hpp"

namespace qek::importer {
namespace {

Box with_y_and_z_swapped(const Box& box) { return {swap_y_and_z(box.min), swap_y_and_z(box.max)}; }

void report_entities(const Ogz& ogz, Imported& imported) {
  const auto count = [&](EntityKind kind) -> size_t {
    return std::count_if(ogz.entities.begin(), ogz.entities.end(),
                         [&](const Entity& entity) { return entity.kind == kind; });
  };
  imported.read += concat(", ", counted(count(EntityKind::start), "player start"), ", ",
                          counted(count(EntityKind::teleport), "teleport"), " and ",
                          counted(count(EntityKind::pad), "jump pad"));
  note(imported.left_out, count(EntityKind::light), "light");
  note(imported.left_out, count(EntityKind::pickup), "pickup");
  note(imported.left_out, count(EntityKind::objective), "objective", " (flags and bases)");
  note(imported.left_out, count(EntityKind::other), "other object",
       " (sounds, effects and the like)");
  note(imported.warnings, count(EntityKind::model), "map model",
       " left out: their meshes are in other files, and some may have been solid");
  if (ogz.unknown_game.empty()) return;
  imported.warnings.push_back(concat("the map is for the game ", ogz.unknown_game,
                                     ", whose teleports and jump pads Qek cannot tell apart"));
}

void report_cubes(const Ogz& ogz, const Frame& frame, Imported& imported) {
  size_t cubes = 0, outside = 0, noclip = 0, water = 0, merged = 0;
  ogz.for_each_leaf(ogz.root().cube.box(), [&](const OgzPlace& leaf) {
    const bool is_kept = frame.kept.overlaps(leaf.cube.box());
    if (is_kept && ogz[leaf].is_water) ++water;
    if (ogz[leaf].type == NodeType::empty) return;
    ++cubes;
    if (!is_kept) ++outside;
    if (is_kept && ogz[leaf].is_noclip) ++noclip;
    if (is_kept && leaf.cube.size * frame.magnification() < kCellSize) ++merged;
  });
  imported.read = concat(counted(cubes, "cube"), " in a world of ", ogz.size);
  note(imported.left_out, outside, "cube", " outside the crop");
  note(imported.left_out, noclip, "cube", " that players pass through");
  note(imported.left_out, water, "cube", " of water");
  note(imported.warnings, merged, "cube", " of one unit merged into larger ones, at scale 0.25");
}

Result<Node> world_of(const Ogz& ogz, const Survey& survey, const Frame& frame,
                      Imported& imported) {
  const std::vector<Sighting> sightings = look_around(ogz, survey.ground);
  Fills fills = fills_that_block(ogz);
  note(imported.left_out, remove_clip_fences(ogz, survey.ground, fills), "cube",
       " of clip that nobody walks on");
  note(imported.left_out, open_the_sky(ogz, sightings, survey.ground, fills), "cube", " of sky");
  WorkBudget work{kMaxBuiltNodes};
  const Node world = build_world(ogz, frame, fills, painter_for(ogz, sightings), work);
  return tidy_world(world, work);
}

}  // namespace

Result<Imported> convert_ogz(const Ogz& ogz, const Options& options) {
  options.on_progress(15);
  std::optional<Frame> chosen;
  if (options.box) {
    const Box box = with_y_and_z_swapped(*options.box).intersection(ogz.root().cube.box());
    if (box.empty()) return fail("the box is outside the map, which runs from 0 to ", ogz.size);
    const Result<float> scale = scale_for_box(box, options.scale);
    if (!scale) return fail(scale.error());
    chosen = crop_to_box(ogz, box, *scale);
  }
  const Result<Survey> survey = survey_around(
      ogz, chosen ? chosen->kept : area_to_survey(ogz, options.scale.value_or(kLeastScale)));
  if (!survey) return fail(survey.error());
  options.on_progress(50);

  const Frame frame = chosen ? *chosen : crop_around_play(ogz, *survey, options.scale);
  Imported imported{.format = ogz.format,
                    .box = with_y_and_z_swapped(frame.kept.intersection(ogz.root().cube.box())),
                    .offset = frame.to_world(Vec3(0)),
                    .warnings = losses_to_crop(ogz, *survey, frame)};
  report_cubes(ogz, frame, imported);
  report_entities(ogz, imported);
  const Result<Node> world = world_of(ogz, *survey, frame, imported);
  if (!world) return fail(world.error());
  options.on_progress(90);

  imported.map = {.world = *world, .rules = arena_rules(frame.scale), .title = ogz.title};
  return place_entities(ogz, *survey, frame, imported).map([&] { return std::move(imported); });
}

}  // namespace qek::importer
