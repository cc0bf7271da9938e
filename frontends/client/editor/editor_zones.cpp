// What the editor's keys do to zones and signs.

#include "frontends/client/editor/editor.hpp"
#include "schemas/map_text.hpp"

namespace qek::client {

void Editor::make_or_choose_zone(const EditorView& view) {
  if (mode() == EditMode::selected) {
    requests_.push_back(zone_tool_.make(view.map, *selection_, grid_, view.aim.yaw));
    selection_.reset();
  } else if (pointed_zone_) {
    zone_tool_.choose(view.map, *pointed_zone_);
  } else if (!stroke_ && !paster_) {
    message_ = "Point at a zone to choose it, or select a box to make one: hold B and drag.";
  }
}

bool Editor::act_on_zone(EditKey key, const EditorView& view) {
  const auto ask = [&](const std::optional<EditRequest>& request, std::string_view otherwise) {
    if (request) requests_.push_back(*request);
    if (!request) message_ = otherwise;
    return true;
  };
  const Zone& zone = *zone_tool_.chosen();
  if (key >= EditKey::slide_ahead) {
    return ask(zone_tool_.slide(normal_of(slide_direction(key, view.aim.yaw)) * grid_),
               "That is the edge of the world.");
  }
  switch (key) {
    case EditKey::wheel_away:
    case EditKey::wheel_back: {
      const int steps = key == EditKey::wheel_back ? 1 : -1;
      if (holds(EditKey::grid) || holds(EditKey::material)) return false;
      if (holds(EditKey::select))
        return ask(zone_tool_.raise_top(steps * grid_), "It can go no further.");
      return ask(zone_tool_.step_kind(view.map, steps, view.aim.yaw),
                 "To reword a sign, type sign and its text in the console.");
    }
    case EditKey::left_button: {
      if (!zone.has_target() || holds(EditKey::select)) break;
      const std::optional<Vec3> place =
          zone.has_box() ? standing_place(view.map) : sign_place(view.map);
      return ask(place ? zone_tool_.aim(*place) : std::nullopt, "Point at where it should lead.");
    }
    case EditKey::rotate:
      used_[static_cast<size_t>(key)] = true;
      return ask(zone_tool_.turn(), "Only a teleport turns the player.");
    case EditKey::erase: return ask(zone_tool_.remove(), "");
    case EditKey::middle_button:
    case EditKey::right_button:
    case EditKey::paste:
    case EditKey::cancel: break;
    default: return false;
  }
  zone_tool_.let_go();
  // A click that only lets go must not build or carve as well.
  return key != EditKey::paste && key != EditKey::middle_button && !holds(EditKey::select);
}

std::optional<Vec3> Editor::sign_place(const Map& map) const {
  constexpr float kStandOff = 8;
  if (!pointer_) return std::nullopt;
  const RayHit& hit = pointer_->hit;
  const float gap = (hit.face == Face::pos_y ? kEyeHeight : kStandOff) * map.rules.scale;
  return glm::clamp(glm::round(hit.point + Vec3(normal_of(hit.face)) * gap), Vec3(0),
                    Vec3(kWorldSize));
}

Result<EditRequest> Editor::write_sign(const Map& map, std::string_view typed) {
  Result<std::string> text = read_map_text("the sign", typed);
  if (!text) return fail(text.error());
  if (zone_tool_.chosen()) {
    if (std::optional<EditRequest> request = zone_tool_.reword(*text)) return std::move(*request);
  }
  const std::optional<Vec3> place = sign_place(map);
  if (!place) return fail("open the editor, and point at where the sign should stand");
  cancel();
  selection_.reset();
  return zone_tool_.make_sign(map, *place, std::move(*text));
}

}  // namespace qek::client
