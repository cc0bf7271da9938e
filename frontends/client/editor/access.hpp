#pragma once

#include "frontends/client/client.hpp"
#include "frontends/client/editor/editor.hpp"

// The editor is open only to someone who may edit.
namespace qek::client {

Result<> toggle_editor(Editor& editor, const Client& client);

// For when the host takes the right away.
void close_editor_if_forbidden(Editor& editor, const Client& client);

}  // namespace qek::client
