// Joins a qek_client, which predicts, to a WebSocket, which libwebsockets keeps.

#include <inttypes.h>
#include <libwebsockets.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "terminal.h"

enum { FRAMES_PER_PICTURE = 3 };

static qek_client* client;
static qek_command held;
static bool is_playing = true;

static void run_frame(void) {
  static double last_seconds;
  static unsigned frames;
  const double now_seconds = (double)lws_now_usecs() / LWS_US_PER_SEC;
  is_playing = read_keys(&held, now_seconds);
  check(
      qek_client_advance(client, frames > 0 ? now_seconds - last_seconds : 0, &held, sizeof held));
  last_seconds = now_seconds;

  qek_client_status status;
  qek_view* view;
  check(qek_client_get_status(client, &status, sizeof status));
  check(qek_client_view(client, &view));
  if (++frames % FRAMES_PER_PICTURE != 0 || !status.is_ready) return;
  if (isatty(STDOUT_FILENO)) fputs("\33[H", stdout);
  draw(view, status.player);
  printf("%" PRIu64 " commands confirmed, %" PRIu64 " mispredicted\n", status.acknowledged_commands,
         status.unexplained_corrections);
}

// A large message comes in pieces.
static void receive(struct lws* socket, const void* piece, size_t size) {
  static char* message;
  static size_t length;
  if ((message = realloc(message, length + size + 1)) == NULL) abort();
  memcpy(message + length, piece, size);
  length += size;
  if (!lws_is_final_fragment(socket)) return;
  check(qek_client_receive(client, message, length));
  length = 0;
}

static void send_one(struct lws* socket) {
  const uint8_t* packet;
  size_t size;
  check(qek_client_take_packet(client, &packet, &size));
  if (size == 0) return;
  unsigned char framed[LWS_PRE + size];
  lws_write(socket, memcpy(framed + LWS_PRE, packet, size), size, LWS_WRITE_BINARY);
  lws_callback_on_writable(socket);
}

static int on_socket(struct lws* socket, enum lws_callback_reasons reason, void* user, void* data,
                     size_t size) {
  (void)user;
  switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
    case LWS_CALLBACK_TIMER:
      run_frame();
      lws_callback_on_writable(socket);
      lws_set_timer_usecs(socket, LWS_US_PER_SEC / QEK_TICKS_PER_SECOND);
      break;
    case LWS_CALLBACK_CLIENT_RECEIVE: receive(socket, data, size); break;
    case LWS_CALLBACK_CLIENT_WRITEABLE: send_one(socket); break;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
      if (!is_playing) break;
      fprintf(stderr, "qek-terminal: no connection: %s\n", data != NULL ? (char*)data : "it ended");
      exit(2);
    default: break;
  }
  return 0;
}

void play_live(const char* host, int port, const char* path) {
  const qek_client_options options = {.name = "terminal"};
  check(qek_client_create(&options, sizeof options, &client));
  check(qek_client_set_playing(client, true));
  listen_to_keys();
  if (isatty(STDOUT_FILENO)) fputs("\33[2J", stdout);

  lws_set_log_level(LLL_ERR, NULL);
  const struct lws_protocols protocols[] = {{.name = "qek", .callback = on_socket}, {0}};
  struct lws_context* context = lws_create_context(
      &(struct lws_context_creation_info){.port = CONTEXT_PORT_NO_LISTEN, .protocols = protocols});
  lws_client_connect_via_info(&(struct lws_client_connect_info){
      .context = context, .address = host, .host = host, .port = port, .path = path});
  while (is_playing && lws_service(context, 0) >= 0) continue;
  lws_context_destroy(context);
  qek_client_destroy(client);
}
