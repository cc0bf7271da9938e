// What each key and button does in the editor.

#include "frontends/client/editor/editor.hpp"
#include "schemas/text.hpp"
#include "sim/burial.hpp"
#include "sim/world/probe.hpp"

namespace qek::client {
namespace {

constexpr int kSpawnYawStep = kFullTurn / 8;
constexpr std::string_view kAtTheEdge = "That is the edge of the world.";

static_assert(index_of(Action::material_7) - index_of(Action::material_0) + 1 == kMaterialCount);

// The axis that runs from left to right on the screen.
int sideways_axis(Aim aim) { return 2 - axis_of(face_ahead(aim.yaw)); }

}  // namespace

Face Editor::slide_direction(Action key, uint16_t yaw) {
  const Face left = face_ahead(yaw + kQuarterTurn);
  switch (key) {
    case Action::slide_ahead: return face_ahead(yaw);
    case Action::slide_back: return opposite(face_ahead(yaw));
    case Action::slide_left: return left;
    case Action::slide_right: return opposite(left);
    case Action::slide_up: return Face::pos_y;
    default: return Face::neg_y;
  }
}

void Editor::press(Action key, const EditorContext& context) {
  if (!is_open_ || !is_editor_tool(key)) return;
  if (key >= Action::material_0 && key <= Action::material_7) {
    return set_material(static_cast<int>(index_of(key) - index_of(Action::material_0)));
  }
  held_[index_of(key)] = true;
  used_[index_of(key)] = false;
  follow(context);
  act(key, context);
}

void Editor::release(Action key, const EditorContext& context) {
  if (!holds(key)) return;
  held_[index_of(key)] = false;
  follow(context);
  if (stroke_ && stroke_->button == key) finish_stroke();
  if (used_[index_of(key)] || stroke_) return;
  if (key == Action::rotate) rotate(1);
  if (key == Action::paint && mode() == EditMode::selected) {
    requests_.emplace_back(PaintAll{selection_->box, material_});
  }
}

bool Editor::uses(Action key) {
  if (holds(key)) used_[index_of(key)] = true;
  return holds(key);
}

void Editor::act(Action key, const EditorContext& context) {
  if (zone_tool_.chosen() && act_on_zone(key, context)) return;
  switch (key) {
    case Action::build:
    case Action::drag_selection:
    case Action::carve: return click(key);
    case Action::wheel_away:
    case Action::wheel_back: return turn_wheel(key == Action::wheel_away, context);
    case Action::finer_grid: return step_grid(false);
    case Action::coarser_grid: return step_grid(true);
    case Action::previous_material: return set_material(material_ - 1);
    case Action::next_material: return set_material(material_ + 1);
    case Action::undo: return requests_.push_back(Undo{});
    case Action::redo: return requests_.push_back(Redo{});
    case Action::cancel: return cancel();
    case Action::spawn: return toggle_spawn(context);
    case Action::zone: return make_or_choose_zone(context);
    case Action::paste: return paste(context);
    default: break;
  }
  if (key == Action::mirror && paster_) {
    paster_->mirror(sideways_axis(context.aim));
  } else if (key >= Action::mirror && has_selection()) {
    act_on_selection(key, context);
  }
}

void Editor::act_on_selection(Action key, const EditorContext& context) {
  const Box box = selection_->box;
  switch (key) {
    case Action::copy:
      message_ = concat("Copied ", box.size().x, " × ", box.size().y, " × ", box.size().z, '.');
      return requests_.push_back(Copy{box});
    case Action::fill: return requests_.push_back(RegionEdit{EditOp::build, box, material_});
    case Action::erase: return requests_.push_back(RegionEdit{EditOp::carve, box});
    case Action::ramp:
      return requests_.push_back(BuildRamp{box, face_ahead(context.aim.yaw), material_});
    case Action::mirror:
      return requests_.push_back(Mirror{box, static_cast<uint8_t>(sideways_axis(context.aim))});
    case Action::upturn: return requests_.push_back(Mirror{box, 1});
    default: break;
  }
  if (const auto slide = selection_->slide(slide_direction(key, context.aim.yaw), grid_)) {
    requests_.emplace_back(*slide);
  } else {
    message_ = kAtTheEdge;
  }
}

void Editor::click(Action button) {
  const bool is_right = button == Action::carve;
  if (paster_ && button == Action::build) return set_paste_down();
  if (paster_ || stroke_) return cancel();
  if (!pointer_) return;
  MarkKind kind = is_right ? MarkKind::carve : MarkKind::build;
  if (button == Action::drag_selection || holds(Action::select)) {
    kind = MarkKind::selection;
  } else if (!is_right && uses(Action::paint)) {
    kind = MarkKind::paint;
  }
  if (kind == MarkKind::selection && is_right && selection_) {
    selection_->box = enclosing(selection_->box, pointer_->cube(grid_));
    selection_->face = pointer_->hit.face;
  } else {
    stroke_ = Stroke{kind, button, {*pointer_, pointer_->hit.point}};
  }
}

void Editor::finish_stroke() {
  const Stroke stroke = *std::exchange(stroke_, std::nullopt);
  selection_.reset();
  if (stroke.kind == MarkKind::selection) {
    selection_ = selection_of(stroke);
  } else if (stroke.kind == MarkKind::paint) {
    const Face face = stroke.drag.start.hit.face;
    requests_.emplace_back(RegionEdit{EditOp::paint, box_of(stroke), material_, face});
  } else {
    const EditOp op = stroke.kind == MarkKind::build ? EditOp::build : EditOp::carve;
    requests_.emplace_back(RegionEdit{op, box_of(stroke), material_});
  }
}

void Editor::turn_wheel(bool away, const EditorContext& context) {
  const int outward = away ? -1 : 1;
  if (holds(Action::grid)) return step_grid(away);
  if (holds(Action::material)) return set_material(material_ + outward);
  if (uses(Action::rotate)) return rotate(away ? 3 : 1);
  if (holds(Action::corner) || holds(Action::edge)) {
    if (corner_pick_)
      requests_.emplace_back(corner_pick_->turn_wheel(context.map.world, away, material_));
  } else if (paster_) {
    paster_->lift(outward);
  } else if (mode() == EditMode::selecting) {
    stroke_->depth += outward;
  } else if (!selection_ || stroke_) {
    step_grid(away);
  } else if (holds(Action::select)) {
    selection_->resize(!away, grid_);
  } else if (away) {
    requests_.emplace_back(selection_->push(grid_));
  } else if (const auto pull = selection_->pull(context.map.world, grid_, material_)) {
    requests_.push_back(*pull);
  } else {
    message_ = kAtTheEdge;
  }
}

void Editor::cancel() {
  if (!stroke_ && !paster_) selection_.reset();
  stroke_.reset();
  paster_.reset();
}

void Editor::step_grid(bool coarser) { set_grid(coarser ? grid_ * 2 : grid_ / 2); }

void Editor::rotate(int quarter_turns) {
  if (paster_) {
    paster_->turn(quarter_turns);
  } else if (has_selection()) {
    requests_.emplace_back(selection_->rotate(quarter_turns, grid_));
  }
}

void Editor::paste(const EditorContext& context) {
  if (paster_) return set_paste_down();
  if (!context.workbench.clipboard()) {
    message_ = "Nothing to paste: select something, and copy it.";
    return;
  }
  stroke_.reset();
  selection_.reset();
  paster_.emplace();
}

void Editor::set_paste_down() {
  if (paster_->box().empty()) return;
  requests_.emplace_back(paster_->request());
  selection_ = Selection{paster_->box(), paster_->face(), true};
  paster_.reset();
}

std::optional<Vec3> Editor::standing_place(const Map& map) {
  if (!pointer_) return std::nullopt;
  const Vec3 point = pointer_->hit.point;
  WorkBudget search{kSearchNodesPerTick};
  return Probe(collider_, map.world, search)
      .nearest_free_position(
          collider_.hull().clamped({glm::round(point.x), point.y, glm::round(point.z)}));
}

void Editor::toggle_spawn(const EditorContext& context) {
  if (pointed_spawn_) return requests_.push_back(RemoveSpawn{pointed_spawn_->position});
  const std::optional<Vec3> place = standing_place(context.map);
  if (!place) {
    message_ = "Point at the ground where players should spawn.";
    return;
  }
  const int yaw = (context.aim.yaw + kSpawnYawStep / 2) / kSpawnYawStep * kSpawnYawStep;
  requests_.emplace_back(AddSpawn{{*place, static_cast<uint16_t>(yaw)}});
}

bool Editor::has_selection() {
  if (mode() == EditMode::pointing) message_ = "Select something first.";
  return mode() == EditMode::selected;
}

}  // namespace qek::client
