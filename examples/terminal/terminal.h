#pragma once

#include <qek.h>

// Ends the program, with the reason, if there is an error.
void check(qek_error* error);

// Prints the match as a player sees it.
void draw(qek_view* view, uint32_t viewer);

void listen_to_keys(void);
// Changes `held` by the keys that were typed. False once the player quits.
bool read_keys(qek_command* held, double now_seconds);

void play_live(const char* host, int port, const char* path);
