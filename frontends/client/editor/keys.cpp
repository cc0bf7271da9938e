#include "frontends/client/editor/keys.hpp"

#include "frontends/client/editor/pointer.hpp"

namespace qek::client {
namespace {

struct EditKeyCode {
  std::string_view code;
  EditKey key;
};

constexpr EditKeyCode kEditKeyCodes[] = {
    {"Mouse0", EditKey::left_button},
    {"Mouse1", EditKey::middle_button},
    {"Mouse2", EditKey::right_button},
    {"WheelUp", EditKey::wheel_away},
    {"WheelDown", EditKey::wheel_back},
    {"KeyM", EditKey::paint},
    {"KeyB", EditKey::select},
    {"KeyQ", EditKey::corner},
    {"KeyF", EditKey::edge},
    {"KeyG", EditKey::grid},
    {"KeyY", EditKey::material},
    {"KeyR", EditKey::rotate},
    {"BracketLeft", EditKey::finer_grid},
    {"BracketRight", EditKey::coarser_grid},
    {"Comma", EditKey::previous_material},
    {"Period", EditKey::next_material},
    {"KeyU", EditKey::undo},
    {"KeyI", EditKey::redo},
    {"Space", EditKey::cancel},
    {"KeyP", EditKey::spawn},
    {"KeyO", EditKey::zone},
    {"KeyV", EditKey::paste},
    {"KeyH", EditKey::mirror},
    {"KeyC", EditKey::copy},
    {"Enter", EditKey::fill},
    {"Delete", EditKey::erase},
    {"Backspace", EditKey::erase},
    {"KeyN", EditKey::ramp},
    {"KeyJ", EditKey::upturn},
    {"ArrowUp", EditKey::slide_ahead},
    {"ArrowDown", EditKey::slide_back},
    {"ArrowLeft", EditKey::slide_left},
    {"ArrowRight", EditKey::slide_right},
    {"PageUp", EditKey::slide_up},
    {"PageDown", EditKey::slide_down},
};

constexpr KeyHint kPointingHints[] = {
    {"Left drag", "build"},
    {"Right drag", "carve"},
    {"M+Left drag", "paint"},
    {"B+Left drag", "select"},
    {"Q+Wheel", "corner"},
    {"F+Wheel", "edge"},
    {"V", "paste"},
    {"P", "spawn point"},
    {"O", "choose zone"},
    {"U", "undo"},
    {"I", "redo"},
};

constexpr KeyHint kSelectingHints[] = {{"Wheel", "depth"}, {"Space", "cancel"}};

constexpr KeyHint kSelectedHints[] = {
    {"Wheel", "push, pull"}, {"B+Wheel", "depth"}, {"B+Right click", "extend"},
    {"Enter", "fill"},       {"Delete", "delete"}, {"M", "paint"},
    {"N", "ramp"},           {"C", "copy"},        {"V", "paste"},
    {"R", "rotate"},         {"H", "mirror"},      {"J", "upside down"},
    {"Arrows", "move"},      {"O", "make zone"},   {"U", "undo"},
    {"Space", "deselect"},
};

constexpr KeyHint kPastingHints[] = {
    {"Click", "paste"}, {"Wheel", "sink, lift"}, {"R", "rotate"},
    {"H", "mirror"},    {"Space", "cancel"},
};

constexpr KeyHint kAimedZoneHints[] = {
    {"Click", "aim"},   {"R", "turn the exit"}, {"Wheel", "kind"}, {"B+Wheel", "height"},
    {"Arrows", "move"}, {"Delete", "remove"},   {"U", "undo"},     {"Space", "done"},
};

constexpr KeyHint kSignHints[] = {
    {"Click", "put here"}, {"Arrows", "move"}, {"Delete", "remove"},
    {"U", "undo"},         {"Space", "done"},
};

}  // namespace

std::optional<EditKey> find_edit_key(std::string_view code) {
  for (const EditKeyCode& entry : kEditKeyCodes) {
    if (entry.code == code) return entry.key;
  }
  return std::nullopt;
}

Face slide_direction(EditKey key, uint16_t yaw) {
  const Face left = face_ahead(yaw + kQuarterTurn);
  switch (key) {
    case EditKey::slide_ahead: return face_ahead(yaw);
    case EditKey::slide_back: return opposite(face_ahead(yaw));
    case EditKey::slide_left: return left;
    case EditKey::slide_right: return opposite(left);
    case EditKey::slide_up: return Face::pos_y;
    default: return Face::neg_y;
  }
}

std::span<const KeyHint> key_hints(EditMode mode) {
  switch (mode) {
    case EditMode::selecting: return kSelectingHints;
    case EditMode::selected: return kSelectedHints;
    case EditMode::pasting: return kPastingHints;
    case EditMode::zone: return std::span(kAimedZoneHints).subspan(2);
    case EditMode::aimed_zone: return kAimedZoneHints;
    case EditMode::sign: return kSignHints;
    case EditMode::pointing: break;
  }
  return kPointingHints;
}

}  // namespace qek::client
