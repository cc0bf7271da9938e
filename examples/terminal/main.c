// A front-end of its own, in text. It plays on a server, or shows a recording.

#include <stdio.h>
#include <stdlib.h>

#include "terminal.h"

void check(qek_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "qek-terminal: %s\n", qek_error_message(error));
  exit(2);
}

// One picture for each second, through the first player's eyes.
static void show_recording(const char* path) {
  FILE* file = fopen(path, "rb");
  const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void* bytes = size >= 0 ? malloc(size) : NULL;
  if (bytes == NULL || fseek(file, 0, SEEK_SET) != 0 ||
      fread(bytes, 1, size, file) != (size_t)size) {
    perror(path);
    exit(2);
  }
  fclose(file);

  qek_replay* replay;
  qek_view* view;
  qek_replay_info info;
  check(qek_replay_read(bytes, size, &replay));
  free(bytes);
  check(qek_replay_view(replay, &view));
  check(qek_replay_get_info(replay, &info, sizeof info));
  for (uint32_t tick = info.first_tick; tick <= info.last_tick; tick += QEK_TICKS_PER_SECOND) {
    qek_player first;
    size_t players;
    check(qek_replay_seek(replay, tick));
    check(qek_view_players(view, &first, sizeof first, 1, &players));
    if (players > 0) draw(view, first.id);
  }
  qek_replay_destroy(replay);
}

int main(int argc, char** argv) {
  if (argc < 2 || argc > 4) {
    fputs(
        "Usage: qek-terminal HOST PORT [/ws?room=NAME]\n"
        "       qek-terminal MATCH.qekr\n"
        "Keys:  w a s d run, i j k l look, space jumps, f fires, r rocket-jumps, q quits\n",
        stderr);
    return 2;
  }
  if (argc == 2) {
    show_recording(argv[1]);
  } else {
    play_live(argv[1], atoi(argv[2]), argc == 4 ? argv[3] : "/ws");
  }
  return 0;
}
