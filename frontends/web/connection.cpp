#include "frontends/web/connection.hpp"

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/offline/offline.hpp"
#include "frontends/web/page.hpp"

namespace qek::web {

void start_client() {
  client::Client& client = page().client;
  client = client::Client({.name = page().settings.name, .token = page().token, .stopwatch = [] {
                             return emscripten_get_now() / 1000;
                           }});
  // Whoever is in the menu comes back as a watcher, and so is not shot there.
  if (page().screen == "menu") page().wants_to_play = false;
  if (page().wants_to_play) client.set_playing(true);
  client.ask_map_list();
}

void deliver_to_client(ByteView packet) {
  const Result<> received = page().client.receive(packet);
  if (!received) emit_text("bad_server", received.error() + "; reload the page");
}

void flush_client() {
  for (const Bytes& packet : page().client.take_outbox()) {
    if (is_offline()) {
      send_offline(packet);
    } else {
      lend_bytes("send", packet);
    }
  }
}

QEK_EXPORT void socket_opened() {
  start_client();
  flush_client();
}

QEK_EXPORT void socket_received(Passed passed_packet) {
  static Bytes packet;
  packet = read_bytes(passed_packet, std::move(packet));
  deliver_to_client(packet);
}

QEK_EXPORT void socket_closed() {
  std::string unfinished = page().client.describe_unfinished();
  if (!unfinished.empty()) show_notice({wire::NoticeKind::error, kNobody, std::move(unfinished)});
  page().client = client::Client({});
}

}  // namespace qek::web
