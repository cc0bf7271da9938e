// The editor's state, and what it shows. What each key does is in editor_keys.cpp and
// editor_zones.cpp.

#include "frontends/client/editor/editor.hpp"

#include <algorithm>

#include "sim/world/sweep.hpp"

namespace qek::client {
namespace {

Mark mark_of(MarkKind kind, const Box& box) { return {kind, box.min, box.max}; }

Mark mark_of(const SpawnPoint& spawn, const Hull& hull) {
  return {MarkKind::cursor, spawn.position - hull.below, spawn.position + hull.above};
}

Mark mark_of(MarkKind kind, const Zone& zone, float scale) {
  const ZoneBounds bounds = bounds_of(zone, scale);
  return {kind, bounds.min, bounds.max};
}

// The face of a selection that the wheel moves, as a flat box.
Mark front_mark(const Selection& selection) {
  Box front = selection.box;
  const int axis = axis_of(selection.face);
  front.min[axis] = front.max[axis] = (is_positive(selection.face) ? front.max : front.min)[axis];
  return mark_of(MarkKind::selection, front);
}

std::optional<SpawnPoint> spawn_along(const Map& map, Ray ray) {
  std::optional<SpawnPoint> nearest;
  for (const SpawnPoint& spawn : map.spawns) {
    const Mark body = mark_of(spawn, Hull(map.rules.scale));
    const std::optional<float> distance = distance_to_box(ray, body.min, body.max);
    // Whoever stands on a spawn point is not pointing at it.
    if (!distance || *distance <= 0 || *distance > ray.length) continue;
    ray.length = *distance;
    nearest = spawn;
  }
  return nearest;
}

}  // namespace

void Editor::set_open(bool open) {
  is_open_ = open;
  let_go();
  pointer_.reset();
  paster_.reset();
  selection_.reset();
  zone_tool_.let_go();
}

void Editor::set_grid(int size) {
  grid_ = std::clamp(size, kCellSize, kMaxGrid);
  corner_pick_.reset();
}

void Editor::set_material(int material) {
  material_ = static_cast<uint8_t>((material + kMaterialCount) % kMaterialCount);
}

void Editor::let_go() {
  held_.reset();
  stroke_.reset();
  corner_pick_.reset();
}

void Editor::follow(const EditorContext& context) {
  if (!is_open_) return;
  Ray ray = context.ray();
  scale_ = context.map.rules.scale;
  pointer_ = pointer_along(collider_.follow(context.map.world, scale_), ray);
  if (stroke_) stroke_->drag.follow(ray);

  if (!context.workbench.clipboard()) paster_.reset();
  if (paster_ && pointer_) paster_->follow(*context.workbench.clipboard(), *pointer_, grid_);

  const bool picks_corners = (holds(Action::corner) || holds(Action::edge)) && !stroke_ && !paster_;
  if (!picks_corners || (corner_pick_ && !corner_pick_->holds_along(ray))) corner_pick_.reset();
  if (picks_corners && !corner_pick_ && pointer_) {
    corner_pick_.emplace(
        context.map.world, selection_ ? selection_->box : pointer_->cube(grid_), grid_, *pointer_,
        holds(Action::corner) ? CornerPick::Reach::corner : CornerPick::Reach::edge);
  }

  if (pointer_) ray.length = pointer_->hit.distance;
  pointed_spawn_ = spawn_along(context.map, ray);
  pointed_zone_ = stroke_ || paster_ ? std::nullopt : zone_along(context.map, ray);
  zone_tool_.follow(context.map);
}

Selection Editor::selection_of(const Stroke& stroke) const {
  const Pointer& start = stroke.drag.start;
  Selection selection{stroke.drag.layer(start.cube(grid_), grid_), start.hit.face,
                      start.is_on_floor_plane()};
  for (int notch = 0; notch < std::abs(stroke.depth); ++notch) {
    selection.resize(stroke.depth > 0, grid_);
  }
  return selection;
}

Box Editor::box_of(const Stroke& stroke) const {
  if (stroke.kind == MarkKind::selection) return selection_of(stroke).box;
  const Pointer& start = stroke.drag.start;
  const bool builds = stroke.kind == MarkKind::build;
  return stroke.drag.layer(builds ? start.outer_cube(grid_) : start.inner_cube(grid_), grid_);
}

EditMode Editor::mode() const {
  if (paster_) return EditMode::pasting;
  if (const std::optional<Zone>& zone = zone_tool_.chosen()) {
    if (!zone->has_box()) return EditMode::sign;
    return zone->has_target() ? EditMode::aimed_zone : EditMode::zone;
  }
  if (stroke_ && stroke_->kind == MarkKind::selection) return EditMode::selecting;
  return selection_ ? EditMode::selected : EditMode::pointing;
}

std::optional<Mark> Editor::focus() const {
  if (stroke_) return mark_of(stroke_->kind, box_of(*stroke_));
  if (paster_ && !paster_->box().empty()) return mark_of(MarkKind::paste, paster_->box());
  if (zone_tool_.chosen()) return mark_of(MarkKind::zone, *zone_tool_.chosen(), scale_);
  if (selection_) return mark_of(MarkKind::selection, selection_->box);
  return std::nullopt;
}

void Editor::fill_overlay(const Map& map, EditorOverlay& overlay) const {
  overlay.grid = grid_;
  overlay.spawns = map.spawns;
  overlay.paste_preview.reset();
  overlay.marks.clear();
  if (const std::optional<Mark> mark = focus()) overlay.marks.push_back(*mark);
  if (mode() == EditMode::selected && !stroke_) overlay.marks.push_back(front_mark(*selection_));
  if (paster_) {
    overlay.paste_preview = paster_->preview();
  } else if (corner_pick_) {
    corner_pick_->add_marks(map.world, overlay.marks);
  } else if (!stroke_) {
    if (pointer_) overlay.marks.push_back(mark_of(MarkKind::cursor, pointer_->cube(grid_)));
    if (pointed_spawn_) overlay.marks.push_back(mark_of(*pointed_spawn_, Hull(scale_)));
  }
}

}  // namespace qek::client
