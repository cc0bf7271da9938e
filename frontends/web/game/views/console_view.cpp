#include "frontends/web/game/views/console_view.hpp"

#include "frontends/client/console/completion.hpp"
#include "frontends/client/console/console.hpp"
#include "frontends/client/console/syntax.hpp"
#include "frontends/web/game/app.hpp"
#include "frontends/web/game/views/notices.hpp"
#include "schemas/cmap.hpp"

namespace qek::web::game {

void console_run(App& app, const std::string& line) {
  const client::ConsoleOutput output = client::run_console_line(
      line, {app.client, app.settings, app.editor, app.connection.is_offline});
  if (output.clears) emit(message::ConsoleClear{});
  for (const wire::Notice& notice : output.lines) show_notice(app, notice);
  if (output.exports_stl) emit(message::ExportedWorld{encode_cmap(app.client.map().world)});
  for (const client::OfferedFile& file : output.files) {
    emit(message::Download{file.name, file.content});
  }
}

void console_submit(App& app, const std::string& line) {
  const std::string_view shown = client::before_password(line);
  emit(message::ConsoleEcho{concat(shown, shown == line ? "" : "••••")});
  app.console_view.typed_lines.add(line);
  console_run(app, line);
}

void console_recall(App& app, const std::string& showing, bool older) {
  client::LineHistory& lines = app.console_view.typed_lines;
  emit(message::ConsoleRecalled{older ? lines.older(showing) : lines.newer(showing)});
}

void console_complete(App& app, const std::string& line) {
  const client::Completion completion = client::complete(line, app.client);
  emit(message::ConsoleCompleted{completion.line, completion.choices});
}

bool run_bind(App& app, const std::string& key) {
  const bool is_bound = app.settings.binds.contains(key);
  if (is_bound) console_run(app, key);
  return is_bound;
}

void offer_desync_report(App& app) {
  const bool has_report = app.client.desync_log().has_kept_report();
  if (!std::exchange(app.console_view.has_offered_report, has_report) && has_report) {
    show_notice(app, {wire::NoticeKind::news, kNobody,
                      "The server corrected you for no known reason. Type desync in the console to "
                      "save a report."});
  }
}

}  // namespace qek::web::game
