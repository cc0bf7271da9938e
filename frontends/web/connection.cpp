#include "frontends/web/connection.hpp"

#include "frontends/web/bridge.hpp"
#include "frontends/web/offline.hpp"
#include "frontends/web/page.hpp"

namespace qek::web {

void start_client() {
  client::Client& client = page().client;
  client = client::Client({.name = page().settings.name, .token = page().token});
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
      emit_bytes("send", packet);
    }
  }
}

QEK_EXPORT void socket_opened() {
  start_client();
  flush_client();
}

QEK_EXPORT void socket_received(Passed packet) { deliver_to_client(read_bytes(packet)); }

QEK_EXPORT void socket_closed() { page().client = client::Client({}); }

}  // namespace qek::web
