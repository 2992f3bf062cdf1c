/* What page.js calls: a torus of bytes, and its pixels. */
#include <stdlib.h>
#include <string.h>

#include <emscripten.h>
#include <simdlife/simdlife.h>

static size_t rows, cols;
static uint8_t* cells;
static uint8_t* spare; /* for timing */
static uint32_t* pixels;
static simdlife_rule* rule;

static simdlife_options options_for(int vector) {
  simdlife_options options = SIMDLIFE_DEFAULT_OPTIONS;
  options.edge = SIMDLIFE_EDGE_WRAP;
  options.backend = vector ? SIMDLIFE_BACKEND_WASM : SIMDLIFE_BACKEND_SCALAR;
  options.rule = rule;
  return options;
}

/* Returns the cells of a new, empty board, or null. */
EMSCRIPTEN_KEEPALIVE uint8_t* make_board(size_t height, size_t width) {
  free(pixels);
  rows = height;
  cols = width;
  pixels = calloc(rows * cols, sizeof *pixels + 2);
  if (pixels == NULL) return NULL;
  cells = (uint8_t*)(pixels + rows * cols);
  spare = cells + rows * cols;
  return cells;
}

/* Returns "", or why the rule stays as it was. */
EMSCRIPTEN_KEEPALIVE const char* set_rule(const char* text) {
  simdlife_rule* parsed = NULL;
  if (simdlife_rule_parse(text, &parsed) != SIMDLIFE_OK) return simdlife_last_error();
  if (strncmp(simdlife_rule_text(parsed), "B0", 2) == 0) {
    simdlife_rule_free(parsed);
    return "this page runs no rule with B0";
  }
  simdlife_rule_free(rule);
  rule = parsed;
  return "";
}

EMSCRIPTEN_KEEPALIVE const char* rule_text(void) { return simdlife_rule_text(rule); }

/* Returns "", or the error. */
EMSCRIPTEN_KEEPALIVE const char* advance(int vector) {
  const simdlife_options options = options_for(vector);
  return simdlife_step(cells, rows, cols, cols, &options) ? simdlife_last_error() : "";
}

/* Cell updates a second, on a copy of the board. A browser's clock may be as coarse as 1 ms. */
EMSCRIPTEN_KEEPALIVE double speed(int vector, double milliseconds) {
  const simdlife_options options = options_for(vector);
  memcpy(spare, cells, rows * cols);
  const double start = emscripten_get_now();
  double steps = 0;
  double time = 0;
  while (time < milliseconds) {
    if (simdlife_step(spare, rows, cols, cols, &options) != SIMDLIFE_OK) return 0;
    ++steps;
    time = emscripten_get_now() - start;
  }
  return 1000 * steps * (double)(rows * cols) / time;
}

/* Returns the board as RGBA. */
EMSCRIPTEN_KEEPALIVE uint32_t* paint(void) {
  static const uint32_t palette[] = {0xff1c1410U, 0xff9cf07aU, 0xff4aa1fcU, 0xff7e40c8U,
                                     0xff8c2c43U};
  simdlife_render(cells, rows, cols, cols, palette, sizeof palette / sizeof *palette, pixels, cols);
  return pixels;
}
