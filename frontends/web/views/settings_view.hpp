#pragma once

namespace qek::web {

// Tells the menu what the settings are.
void show_settings();

// Shows and saves the settings, if anything has changed them since they were last shown.
void notice_changed_settings();

}  // namespace qek::web
