/* simdlife for C99, and for any language that can call C.
 *
 * A board is a byte a cell, row by row, in memory that the caller owns. Only a cell's bit of value
 * 1 is read as its state, and cells are written as 0 or 1. `stride` is the bytes from one row to
 * the next, `cols` or more; the gaps between rows are neither read nor written. A pointer may be
 * null where it points to no bytes.
 *
 * No function throws. Calls on different boards are safe from any threads, and may share their
 * options and rules.
 */
#ifndef SIMDLIFE_SIMDLIFE_H
#define SIMDLIFE_SIMDLIFE_H

#include <stddef.h>
#include <stdint.h>

#include <simdlife/version.hpp> /* Only macros: SIMDLIFE_VERSION, and its _MAJOR, _MINOR, _PATCH. */

#ifdef __cplusplus
extern "C" {
#endif

/** The version of the library that is running, such as "1.2.3". */
const char* simdlife_version(void);

/* Errors --------------------------------------------------------------------------------------- */

/** A later version may add others, so take all but SIMDLIFE_OK as failure. */
typedef int simdlife_status;
enum {
  SIMDLIFE_OK = 0,
  SIMDLIFE_INVALID_ARGUMENT = 1, /**< Nothing was written. */
  SIMDLIFE_OUT_OF_MEMORY = 2,
  SIMDLIFE_FAILED = 3 /**< Any other cause. */
};

/** Why this thread's latest failed call failed, or "" if none has. Never null. The text is the
 *  library's, and lasts until the thread ends or another of its calls fails. */
const char* simdlife_last_error(void);

/* Rules ---------------------------------------------------------------------------------------- */

/** A rule, which never changes once made. Wherever one is read, null means Conway's, B3/S23. */
typedef struct simdlife_rule simdlife_rule;

/** Reads what simdlife::Rule::parse does, such as "B36/S23" or "HighLife", into a new rule for the
 *  caller to free. A failure leaves `*rule` as it was. */
simdlife_status simdlife_rule_parse(const char* text, simdlife_rule** rule);

/** The rule's standard form, such as "B36/S23". The text lasts as long as the rule. */
const char* simdlife_rule_text(const simdlife_rule* rule);

/** 2, or more under a rule with dying states. A byte is then the whole state, and must be less. */
int simdlife_rule_states(const simdlife_rule* rule);

/** Does nothing with null. */
void simdlife_rule_free(simdlife_rule* rule);

/* Back ends ------------------------------------------------------------------------------------ */

/** The widest instruction set that a call may use. All give the same cells. */
typedef int simdlife_backend;
enum {
  SIMDLIFE_BACKEND_AUTOMATIC = 0,
  SIMDLIFE_BACKEND_SCALAR = 1,
  SIMDLIFE_BACKEND_SSE2 = 2,
  SIMDLIFE_BACKEND_AVX2 = 3,
  SIMDLIFE_BACKEND_AVX512 = 4,
  SIMDLIFE_BACKEND_NEON = 5,
  SIMDLIFE_BACKEND_WASM = 6
};

/** Returns how many back ends can run here, and writes as many as `capacity` allows, narrowest
 *  first. With null it only counts. */
size_t simdlife_supported_backends(simdlife_backend* backends, size_t capacity);

/** What `requested` means here: never SIMDLIFE_BACKEND_AUTOMATIC. Fails if it, or the one that the
 *  environment variable SIMDLIFE_BACKEND names, cannot run here. */
simdlife_status simdlife_chosen_backend(simdlife_backend requested, simdlife_backend* chosen);

/** A name such as "avx2", or "unknown". The text lasts for ever. */
const char* simdlife_backend_name(simdlife_backend backend);

/** The inverse of simdlife_backend_name, in any letter case. */
simdlife_status simdlife_backend_parse(const char* name, simdlife_backend* backend);

/* Options -------------------------------------------------------------------------------------- */

/** What lies beyond a board's sides. */
typedef int simdlife_edge;
enum {
  SIMDLIFE_EDGE_SAME = -1, /**< For `side_edge`: as `edge`. */
  SIMDLIFE_EDGE_DEAD = 0,
  SIMDLIFE_EDGE_WRAP = 1, /**< The opposite side. */
  SIMDLIFE_EDGE_ALIVE = 2,
  SIMDLIFE_EDGE_MIRROR = 3 /**< The nearest cell inside. */
};

/** How to run. Start from SIMDLIFE_DEFAULT_OPTIONS; a null pointer means just those.
 *  New members are added at the end, and keep their defaults for a caller whose `size` lacks them.
 */
typedef struct simdlife_options {
  uint32_t size; /**< sizeof(simdlife_options), as the caller was compiled. */
  simdlife_edge edge;
  simdlife_backend backend;
  int threads; /**< The most to use; 0 is every core that this process may use. */
  const simdlife_rule* rule;
  simdlife_edge side_edge; /**< For the left and right, and the corners. */
  int dense; /**< Unless it is 0, a long run computes even the cells that are still. */
} simdlife_options;

#define SIMDLIFE_DEFAULT_OPTIONS                                                       \
  {                                                                                    \
    sizeof(simdlife_options), SIMDLIFE_EDGE_DEAD, SIMDLIFE_BACKEND_AUTOMATIC, 1, NULL, \
        SIMDLIFE_EDGE_SAME, 0                                                          \
  }

/* Boards --------------------------------------------------------------------------------------- */

/** One generation, in place. Under two states on the 3 x 3 block, one thread allocates nothing. */
simdlife_status simdlife_step(uint8_t* cells, size_t rows, size_t cols, size_t stride,
                              const simdlife_options* options);

/** Many generations, in place, several times faster than as many steps. */
simdlife_status simdlife_evolve(uint8_t* cells, size_t rows, size_t cols, size_t stride,
                                int64_t generations, const simdlife_options* options);

/** The same for `count` boards that lie one after another with no gaps. */
simdlife_status simdlife_evolve_batch(uint8_t* cells, size_t count, size_t rows, size_t cols,
                                      int64_t generations, const simdlife_options* options);

/** The same with `count` rules, one for each board, in place of the options' rule. */
simdlife_status simdlife_evolve_batch_rules(uint8_t* cells, size_t count, size_t rows, size_t cols,
                                            int64_t generations, simdlife_rule* const* rules,
                                            const simdlife_options* options);

/** Writes generations 0, every, 2 * every and so on of `start`, which is left alone, to `frames`:
 *  `count` boards with no gaps, which must not overlap it. */
simdlife_status simdlife_trajectory(const uint8_t* start, size_t rows, size_t cols, size_t stride,
                                    uint8_t* frames, size_t count, int64_t every,
                                    const simdlife_options* options);

/** Writes the live cells in generations 0 to `count - 1` of `start`, which is left alone. */
simdlife_status simdlife_populations(const uint8_t* start, size_t rows, size_t cols, size_t stride,
                                     uint64_t* populations, size_t count,
                                     const simdlife_options* options);

/** The same in generations 0, every, 2 * every and so on, for one or more boards with no gaps.
 *  `populations` receives `count` for the first board, then as many for the second. */
simdlife_status simdlife_populations_batch(const uint8_t* start, size_t boards, size_t rows,
                                           size_t cols, uint64_t* populations, size_t count,
                                           int64_t every, const simdlife_options* options);

/** As simdlife_populations, but of the cells that differ from the generation before; 0 at first. */
simdlife_status simdlife_changes(const uint8_t* start, size_t rows, size_t cols, size_t stride,
                                 uint64_t* changes, size_t count, const simdlife_options* options);

/** Sets pixels[r * pitch + c] to palette[the byte at r, c]. A byte past the palette's `colours`
 * takes the last. */
simdlife_status simdlife_render(const uint8_t* cells, size_t rows, size_t cols, size_t stride,
                                const uint32_t* palette, size_t colours, uint32_t* pixels,
                                size_t pitch);

#ifdef __cplusplus
}
#endif

#endif
