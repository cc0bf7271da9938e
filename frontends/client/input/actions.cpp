#include "frontends/client/input/actions.hpp"

namespace qek::client {

std::optional<Action> find_action(std::string_view name) {
  for (const ActionInfo& info : kActions) {
    if (info.name == name) return info.action;
  }
  return std::nullopt;
}

void list_held_actions(uint16_t buttons, std::vector<std::string_view>& names) {
  names.clear();
  for (const ActionInfo& info : kActions) {
    if ((buttons & info.button) != 0 && info.applies((buttons & button::kEditing) != 0)) {
      names.emplace_back(info.name);
    }
  }
}

}  // namespace qek::client
