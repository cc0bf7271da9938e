#pragma once

#include <string_view>

// The editor in the page. The other half is page/editor/editor.js.
namespace qek::web {

void toggle_editor();

// Says whether the editor has a use for the key.
bool press_in_editor(std::string_view key);
void release_in_editor(std::string_view key);

// Adds the overlay to the frame's scene, and brings the strip up to date.
void show_editor();

}  // namespace qek::web
