#include "frontends/client/editor/access.hpp"

namespace qek::client {

Result<> toggle_editor(Editor& editor, const Client& client) {
  if (!editor.is_open() && !client.privileges().may_edit) {
    return fail(client.is_ready() ? wire::kMayNotEdit : "the editor needs a connection");
  }
  editor.set_open(!editor.is_open());
  return {};
}

void close_editor_if_forbidden(Editor& editor, const Client& client) {
  if (editor.is_open() && client.is_ready() && !client.privileges().may_edit) {
    editor.set_open(false);
  }
}

}  // namespace qek::client
