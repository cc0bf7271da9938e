// A terminal never says that a key was let go, so each counts as held for a moment.

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "terminal.h"

#define HOLD_SECONDS 0.25
#define TURN_RADIANS 0.1F
#define CONTROL_C '\3'

static struct termios usual;

static void restore_terminal(void) { tcsetattr(STDIN_FILENO, TCSANOW, &usual); }

void listen_to_keys(void) {
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return;  // a pipe
  struct termios raw = usual;
  raw.c_lflag &= ~(ICANON | ECHO | ISIG);
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  atexit(restore_terminal);
}

bool read_keys(qek_command* held, double now_seconds) {
  static struct {
    char key;
    uint32_t buttons;
    double until_seconds;
  } binds[] = {{'w', QEK_BUTTON_FORWARD, 0},
               {'s', QEK_BUTTON_BACK, 0},
               {'a', QEK_BUTTON_LEFT, 0},
               {'d', QEK_BUTTON_RIGHT, 0},
               {' ', QEK_BUTTON_JUMP, 0},
               {'f', QEK_BUTTON_FIRE, 0},
               {'r', QEK_BUTTON_JUMP | QEK_BUTTON_FIRE, 0}};

  char key = 0;
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, 0) > 0 && read(STDIN_FILENO, &key, 1) <= 0) return false;
  held->yaw += TURN_RADIANS * (float)((key == 'j') - (key == 'l'));
  held->pitch += TURN_RADIANS * (float)((key == 'i') - (key == 'k'));
  held->pitch = key == 'r' ? -(float)M_PI_2 : fmaxf(-M_PI_2, fminf(held->pitch, M_PI_2));

  held->buttons = 0;
  for (size_t i = 0; i < sizeof binds / sizeof *binds; ++i) {
    if (binds[i].key == key) binds[i].until_seconds = now_seconds + HOLD_SECONDS;
    if (now_seconds < binds[i].until_seconds) held->buttons |= binds[i].buttons;
  }
  return key != 'q' && key != CONTROL_C;
}
