#include "frontends/client/editor/keys.hpp"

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
    {"Mouse0", "build"},       {"Mouse2", "carve"},      {"KeyM Mouse0", "paint"},
    {"KeyB Mouse0", "select"}, {"KeyQ Wheel", "corner"}, {"KeyF Wheel", "edge"},
    {"KeyV", "paste"},         {"KeyP", "spawn point"},  {"KeyU", "undo"},
    {"KeyI", "redo"},
};

constexpr KeyHint kSelectingHints[] = {{"Wheel", "depth"}, {"Space", "cancel"}};

constexpr KeyHint kSelectedHints[] = {
    {"Wheel", "push, pull"}, {"KeyB Wheel", "depth"}, {"KeyB Mouse2", "extend"},
    {"Enter", "fill"},       {"Delete", "delete"},    {"KeyM", "paint"},
    {"KeyN", "ramp"},        {"KeyC", "copy"},        {"KeyV", "paste"},
    {"KeyR", "rotate"},      {"KeyH", "mirror"},      {"KeyJ", "upside down"},
    {"Arrows", "move"},      {"KeyU", "undo"},        {"Space", "deselect"},
};

constexpr KeyHint kPastingHints[] = {
    {"Mouse0", "paste"}, {"Wheel", "sink, lift"}, {"KeyR", "rotate"},
    {"KeyH", "mirror"},  {"Space", "cancel"},
};

}  // namespace

std::optional<EditKey> find_edit_key(std::string_view code) {
  for (const EditKeyCode& entry : kEditKeyCodes) {
    if (entry.code == code) return entry.key;
  }
  return std::nullopt;
}

std::span<const KeyHint> key_hints(EditMode mode) {
  switch (mode) {
    case EditMode::selecting: return kSelectingHints;
    case EditMode::selected: return kSelectedHints;
    case EditMode::pasting: return kPastingHints;
    case EditMode::pointing: break;
  }
  return kPointingHints;
}

}  // namespace qek::client
