// What the editor's keys do to zones and signs.

#include "frontends/client/editor/editor.hpp"
#include "schemas/map_text.hpp"

namespace qek::client {

void Editor::make_or_choose_zone(const EditorContext& context) {
  if (mode() == EditMode::selected) {
    requests_.push_back(zone_tool_.make(context.map, *selection_, grid_, context.aim.yaw));
    selection_.reset();
  } else if (pointed_zone_) {
    zone_tool_.choose(context.map, *pointed_zone_);
  } else if (!stroke_ && !paster_) {
    message_ = "Point at a zone to choose it, or select a box to make one.";
  }
}

bool Editor::act_on_zone(Action key, const EditorContext& context) {
  const auto ask = [&](const std::optional<EditRequest>& request, std::string_view otherwise) {
    if (request) requests_.push_back(*request);
    if (!request) message_ = otherwise;
    return true;
  };
  const Zone& zone = *zone_tool_.chosen();
  if (key >= Action::slide_ahead) {
    return ask(zone_tool_.slide(normal_of(slide_direction(key, context.aim.yaw)) * grid_),
               "That is the edge of the world.");
  }
  switch (key) {
    case Action::wheel_away:
    case Action::wheel_back: {
      const int steps = key == Action::wheel_back ? 1 : -1;
      if (holds(Action::grid) || holds(Action::material)) return false;
      if (holds(Action::select))
        return ask(zone_tool_.raise_top(steps * grid_), "It can go no further.");
      return ask(zone_tool_.step_kind(context.map, steps, context.aim.yaw),
                 "To reword a sign, type sign and its text in the console.");
    }
    case Action::build: {
      if (!zone.has_target() || holds(Action::select)) break;
      const std::optional<Vec3> place =
          zone.has_box() ? standing_place(context.map) : sign_place(context.map);
      return ask(place ? zone_tool_.aim(*place) : std::nullopt, "Point at where it should lead.");
    }
    case Action::rotate:
      used_[index_of(key)] = true;
      return ask(zone_tool_.turn(), "Only a teleport turns the player.");
    case Action::erase: return ask(zone_tool_.remove(), "");
    case Action::drag_selection:
    case Action::carve:
    case Action::paste:
    case Action::cancel: break;
    default: return false;
  }
  zone_tool_.let_go();
  // A click that only lets go must not build or carve as well.
  return key != Action::paste && key != Action::drag_selection && !holds(Action::select);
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
