#include "frontends/web/game/views/notices.hpp"

#include "frontends/web/game/app.hpp"

namespace qek::web::game {

void show_notice(const App& app, const wire::Notice& notice) {
  message::Notice shown{notice.kind, notice.text};
  if (notice.kind == wire::NoticeKind::renamed) shown.kind = wire::NoticeKind::error;
  if (notice.speaker != kNobody) shown.from = label_of(app.client, notice.speaker);
  emit(shown);
}

void show_error(App& app, const std::string& text) {
  show_notice(app, {wire::NoticeKind::error, kNobody, text});
}

void show_new_notices(App& app) {
  for (const wire::Notice& notice : app.client.take_notices()) show_notice(app, notice);
}

}  // namespace qek::web::game
