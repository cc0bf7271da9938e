// Casts a ray for each character of the picture.

#include <math.h>
#include <stdio.h>

#include "terminal.h"

enum { COLUMNS = 78, ROWS = 22 };

static char shade_of(const qek_hit* hit) {
  if (hit->kind == QEK_HIT_PLAYER) return '@';
  if (hit->kind == QEK_HIT_NOTHING || hit->kind == QEK_HIT_EDGE) return ' ';
  if (fabsf(hit->normal.y) > 0.5F) return hit->normal.y > 0 ? '.' : '-';
  return fabsf(hit->normal.x) > 0.5F ? '+' : '#';
}

void draw(qek_view* view, uint32_t viewer) {
  qek_player me;
  check(qek_view_player(view, viewer, &me, sizeof me));
  qek_vec3 ahead, right;
  check(qek_direction(me.yaw, me.pitch, &ahead));
  check(qek_direction(me.yaw - (float)M_PI_2, 0, &right));
  const qek_vec3 up = {-right.z * ahead.y, right.z * ahead.x - right.x * ahead.z,
                       right.x * ahead.y};

  for (int row = 0; row < ROWS; ++row) {
    for (int column = 0; column < COLUMNS; ++column) {
      // A character is twice as tall as it is wide.
      const float x = (float)(2 * column - COLUMNS) / COLUMNS;
      const float y = (float)(2 * ROWS - 4 * row) / COLUMNS;
      const qek_ray ray = {.origin = me.eye,
                           .direction = {ahead.x + right.x * x + up.x * y, ahead.y + up.y * y,
                                         ahead.z + right.z * x + up.z * y},
                           .shooter = viewer};
      qek_hit hit;
      check(qek_view_cast_ray(view, &ray, sizeof ray, &hit, sizeof hit));
      putchar(x == 0 && y == 0 ? 'X' : shade_of(&hit));
    }
    putchar('\n');
  }
  qek_match match;
  check(qek_view_match(view, &match, sizeof match));
  printf("tick %u: health %u, frags %u, at %.0f %.0f %.0f        \n", match.tick, me.health,
         me.frags, me.position.x, me.position.y, me.position.z);
  fflush(stdout);
}
