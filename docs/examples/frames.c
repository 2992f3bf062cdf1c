/* A frame loop: a glider crosses a torus, and is drawn every four generations. */
#include <stdio.h>

#include <simdlife/simdlife.h>

enum { rows = 5, cols = 12 };

int main(void) {
  uint8_t cells[rows][cols] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
  const uint32_t palette[] = {0xff10141c, 0xfff0f6fc};
  uint32_t pixels[rows * cols]; /* A window would show these. */
  simdlife_options torus = SIMDLIFE_DEFAULT_OPTIONS;
  torus.edge = SIMDLIFE_EDGE_WRAP;

  for (int frame = 0; frame < 4; ++frame) {
    if (frame > 0 && simdlife_evolve((uint8_t*)cells, rows, cols, cols, 4, &torus) != SIMDLIFE_OK) {
      fprintf(stderr, "%s\n", simdlife_last_error());
      return 1;
    }
    simdlife_render((uint8_t*)cells, rows, cols, cols, palette, 2, pixels, cols);
    printf("generation %d\n", 4 * frame);
    for (int r = 0; r < rows; ++r) {
      for (int c = 0; c < cols; ++c) putchar(pixels[r * cols + c] == palette[1] ? 'O' : '.');
      putchar('\n');
    }
  }
  return 0;
}
