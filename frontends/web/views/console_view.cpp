#include "frontends/web/views/console_view.hpp"

#include "frontends/client/console/completion.hpp"
#include "frontends/client/console/console.hpp"
#include "frontends/client/console/line_history.hpp"
#include "frontends/client/console/syntax.hpp"
#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/offline/offline.hpp"
#include "frontends/web/page.hpp"

namespace qek::web {
namespace {

client::LineHistory typed_lines;
bool has_offered_report = false;

}  // namespace

void run_in_console(std::string_view line) {
  const client::ConsoleOutput output =
      client::run_console_line(line, {page().client, page().settings, page().editor, is_offline()});
  if (output.clears) emit_text("console_clear", "");
  for (const wire::Notice& notice : output.lines) show_notice(notice);
  for (const client::OfferedFile& file : output.files) download(file.name, file.content);
}

bool run_bind(std::string_view key) {
  const bool is_bound = page().settings.binds.contains(key);
  if (is_bound) run_in_console(key);
  return is_bound;
}

void offer_desync_report() {
  const bool has_report = page().client.desync_log().has_kept_report();
  if (!std::exchange(has_offered_report, has_report) && has_report) {
    show_notice({wire::NoticeKind::news, kNobody,
                 "The server corrected you for no known reason. Type desync in the console to save "
                 "a report."});
  }
}

QEK_EXPORT void console_run(Passed line) { run_in_console(read_text(line)); }

QEK_EXPORT void console_submit(Passed passed_line) {
  const std::string line = read_text(passed_line);
  const std::string_view shown = client::before_password(line);
  emit_text("console_echo", concat(shown, shown == line ? "" : "••••"));
  typed_lines.add(line);
  run_in_console(line);
}

QEK_EXPORT void console_recall(Passed passed_showing, bool older) {
  const std::string showing = read_text(passed_showing);
  emit_text("console_recalled", older ? typed_lines.older(showing) : typed_lines.newer(showing));
}

QEK_EXPORT void console_complete(Passed line) {
  const client::Completion completion = client::complete(read_text(line), page().client);
  emit("console_completed", [&](Json& json) {
    json.object([&] {
      json.field("line", completion.line);
      json.key("choices").array([&] {
        for (const std::string& choice : completion.choices) json.value(choice);
      });
    });
  });
}

}  // namespace qek::web
