// What each key and button does in the editor.

#include "frontends/client/editor/editor.hpp"
#include "schemas/text.hpp"
#include "sim/burial.hpp"
#include "sim/world/probe.hpp"

namespace qek::client {
namespace {

constexpr int kSpawnYawStep = kFullTurn / 8;
constexpr std::string_view kAtTheEdge = "That is the edge of the world.";

std::optional<int> material_of_digit(std::string_view code) {
  constexpr std::string_view kPrefix = "Digit";
  if (!code.starts_with(kPrefix) || code.size() != kPrefix.size() + 1) return std::nullopt;
  const int digit = code.back() - '0';
  return digit >= 0 && digit < kMaterialCount ? std::optional(digit) : std::nullopt;
}

// The axis that runs from left to right on the screen.
int sideways_axis(Aim aim) { return 2 - axis_of(face_ahead(aim.yaw)); }

}  // namespace

bool Editor::press(std::string_view code, const EditorView& view) {
  if (!is_open_) return false;
  if (const std::optional<int> material = material_of_digit(code)) {
    set_material(*material);
    return true;
  }
  const std::optional<EditKey> key = find_edit_key(code);
  if (!key) return false;
  held_[static_cast<size_t>(*key)] = true;
  used_[static_cast<size_t>(*key)] = false;
  follow(view);
  act(*key, view);
  return true;
}

void Editor::release(std::string_view code, const EditorView& view) {
  const std::optional<EditKey> key = find_edit_key(code);
  if (!key || !holds(*key)) return;
  held_[static_cast<size_t>(*key)] = false;
  follow(view);
  if (stroke_ && stroke_->button == *key) finish_stroke();
  if (used_[static_cast<size_t>(*key)] || stroke_) return;
  if (*key == EditKey::rotate) rotate(1);
  if (*key == EditKey::paint && mode() == EditMode::selected) {
    requests_.emplace_back(PaintAll{selection_->box, material_});
  }
}

bool Editor::uses(EditKey key) {
  if (holds(key)) used_[static_cast<size_t>(key)] = true;
  return holds(key);
}

void Editor::act(EditKey key, const EditorView& view) {
  if (zone_tool_.chosen() && act_on_zone(key, view)) return;
  switch (key) {
    case EditKey::left_button:
    case EditKey::middle_button:
    case EditKey::right_button: return click(key);
    case EditKey::wheel_away:
    case EditKey::wheel_back: return turn_wheel(key == EditKey::wheel_away, view);
    case EditKey::finer_grid: return step_grid(false);
    case EditKey::coarser_grid: return step_grid(true);
    case EditKey::previous_material: return set_material(material_ - 1);
    case EditKey::next_material: return set_material(material_ + 1);
    case EditKey::undo: return requests_.push_back(Undo{});
    case EditKey::redo: return requests_.push_back(Redo{});
    case EditKey::cancel: return cancel();
    case EditKey::spawn: return toggle_spawn(view);
    case EditKey::zone: return make_or_choose_zone(view);
    case EditKey::paste: return paste(view);
    default: break;
  }
  if (key == EditKey::mirror && paster_) {
    paster_->mirror(sideways_axis(view.aim));
  } else if (key >= EditKey::mirror && has_selection()) {
    act_on_selection(key, view);
  }
}

void Editor::act_on_selection(EditKey key, const EditorView& view) {
  const Box box = selection_->box;
  switch (key) {
    case EditKey::copy:
      message_ = concat("Copied ", box.size().x, " × ", box.size().y, " × ", box.size().z, '.');
      return requests_.push_back(Copy{box});
    case EditKey::fill: return requests_.push_back(RegionEdit{EditOp::build, box, material_});
    case EditKey::erase: return requests_.push_back(RegionEdit{EditOp::carve, box});
    case EditKey::ramp:
      return requests_.push_back(BuildRamp{box, face_ahead(view.aim.yaw), material_});
    case EditKey::mirror:
      return requests_.push_back(Mirror{box, static_cast<uint8_t>(sideways_axis(view.aim))});
    case EditKey::upturn: return requests_.push_back(Mirror{box, 1});
    default: break;
  }
  if (const auto slide = selection_->slide(slide_direction(key, view.aim.yaw), grid_)) {
    requests_.emplace_back(*slide);
  } else {
    message_ = kAtTheEdge;
  }
}

void Editor::click(EditKey button) {
  const bool is_right = button == EditKey::right_button;
  if (paster_ && button == EditKey::left_button) return set_paste_down();
  if (paster_ || stroke_) return cancel();
  if (!pointer_) return;
  MarkKind kind = is_right ? MarkKind::carve : MarkKind::build;
  if (button == EditKey::middle_button || holds(EditKey::select)) {
    kind = MarkKind::selection;
  } else if (!is_right && uses(EditKey::paint)) {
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

void Editor::turn_wheel(bool away, const EditorView& view) {
  const int outward = away ? -1 : 1;
  if (holds(EditKey::grid)) return step_grid(away);
  if (holds(EditKey::material)) return set_material(material_ + outward);
  if (uses(EditKey::rotate)) return rotate(away ? 3 : 1);
  if (holds(EditKey::corner) || holds(EditKey::edge)) {
    if (corner_pick_)
      requests_.emplace_back(corner_pick_->turn_wheel(view.map.world, away, material_));
  } else if (paster_) {
    paster_->lift(outward);
  } else if (mode() == EditMode::selecting) {
    stroke_->depth += outward;
  } else if (!selection_ || stroke_) {
    step_grid(away);
  } else if (holds(EditKey::select)) {
    selection_->resize(!away, grid_);
  } else if (away) {
    requests_.emplace_back(selection_->push(grid_));
  } else if (const auto pull = selection_->pull(view.map.world, grid_, material_)) {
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

void Editor::paste(const EditorView& view) {
  if (paster_) return set_paste_down();
  if (!view.workbench.clipboard()) {
    message_ = "Nothing to paste: select something, and copy it with C.";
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

void Editor::toggle_spawn(const EditorView& view) {
  if (pointed_spawn_) return requests_.push_back(RemoveSpawn{pointed_spawn_->position});
  const std::optional<Vec3> place = standing_place(view.map);
  if (!place) {
    message_ = "Point at the ground where players should spawn.";
    return;
  }
  const int yaw = (view.aim.yaw + kSpawnYawStep / 2) / kSpawnYawStep * kSpawnYawStep;
  requests_.emplace_back(AddSpawn{{*place, static_cast<uint16_t>(yaw)}});
}

bool Editor::has_selection() {
  if (mode() == EditMode::pointing) message_ = "Select something first: hold B and drag.";
  return mode() == EditMode::selected;
}

}  // namespace qek::client
