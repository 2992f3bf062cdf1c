/* Many small boards at once: every 3 x 3 pattern, and how many are alive after 100 generations. */
#include <stdio.h>
#include <string.h>

#include <simdlife/simdlife.h>

enum { count = 512, side = 16 };

int main(void) {
  static uint8_t boards[count][side][side];
  for (int i = 0; i < count; ++i) {
    for (int bit = 0; bit < 9; ++bit) boards[i][6 + bit / 3][6 + bit % 3] = (i >> bit) & 1;
  }
  if (simdlife_evolve_batch((uint8_t*)boards, count, side, side, 100, NULL) != SIMDLIFE_OK) {
    fprintf(stderr, "%s\n", simdlife_last_error());
    return 1;
  }
  int alive = 0;
  for (int i = 0; i < count; ++i) alive += memchr(boards[i], 1, sizeof boards[i]) != NULL;
  printf("%d of %d are alive\n", alive, count);
  return 0;
}
