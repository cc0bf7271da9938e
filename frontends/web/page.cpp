#include "frontends/web/page.hpp"

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/views/people.hpp"
#include "frontends/web/views/settings_view.hpp"

namespace qek::web {

Page& page() {
  static Page the_page;
  return the_page;
}

bool is_in_arena(const client::Client& client) {
  return client.is_ready() && client.self().life != Life::waiting;
}

void set_playing(bool playing) {
  if (std::exchange(page().wants_to_play, playing) != playing) page().client.set_playing(playing);
}

void show_notice(const wire::Notice& notice) {
  constexpr std::array kKindNames{"answer", "error", "news", "chat"};
  emit("notice", [&](Json& json) {
    json.object([&] {
      json.field("kind", kKindNames[std::min<size_t>(size_t(notice.kind), kKindNames.size() - 1)]);
      json.field("text", notice.text);
      if (notice.speaker != kNobody) write_person(json.key("from"), page().client, notice.speaker);
    });
  });
}

QEK_EXPORT void start_page(Passed saved_settings, Passed token) {
  page().settings = client::decode_settings(read_text(saved_settings));
  page().token = read_text(token);
  show_settings();
}

QEK_EXPORT void screen_opened(Passed name) {
  page().screen = read_text(name);
  page().controls.release_all();
  page().editor.let_go();
  if (page().screen == "game") set_playing(true);
}

QEK_EXPORT void ask_host(Passed line) { page().client.run_on_host(read_text(line)); }

QEK_EXPORT void list_maps() { page().client.ask_map_list(); }

}  // namespace qek::web
