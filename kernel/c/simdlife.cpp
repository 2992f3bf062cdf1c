// The C interface: pointers and sizes become views, and exceptions become statuses.
#include <simdlife/simdlife.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <simdlife/simdlife.hpp>

#include "board/size.hpp"
#include "setup/backends.hpp"

struct simdlife_rule {  // NOLINT(readability-identifier-naming)
  simdlife::Rule rule;
  std::string text;
};

namespace simdlife::detail::c {
namespace {

static_assert(Backend{SIMDLIFE_BACKEND_AUTOMATIC} == Backend::automatic &&
              Backend{SIMDLIFE_BACKEND_SCALAR} == Backend::scalar &&
              Backend{SIMDLIFE_BACKEND_SSE2} == Backend::sse2 &&
              Backend{SIMDLIFE_BACKEND_AVX2} == Backend::avx2 &&
              Backend{SIMDLIFE_BACKEND_AVX512} == Backend::avx512 &&
              Backend{SIMDLIFE_BACKEND_NEON} == Backend::neon &&
              Backend{SIMDLIFE_BACKEND_WASM} == Backend::wasm);

// Not a std::string, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

simdlife_status fail(simdlife_status status, const char* message) noexcept {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

template <class Call>
simdlife_status status_of(Call call) noexcept {
  try {
    call();
    return SIMDLIFE_OK;
  } catch (const std::invalid_argument& error) {
    return fail(SIMDLIFE_INVALID_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return fail(SIMDLIFE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(SIMDLIFE_FAILED, error.what());
  }
}

template <class T>
T* non_null(T* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " is a null pointer");
  return pointer;
}

// `count` items of `each` elements.
template <class T>
std::span<T> array_of(T* first, const char* name, std::size_t count, std::size_t each = 1) {
  if (count == 0 || each == 0) return {};
  if (count > PTRDIFF_MAX / sizeof(T) / each) {  // NOLINT(bugprone-sizeof-expression)
    throw std::invalid_argument(std::string("the size of ") + name +
                                " overflows, with a count of " + std::to_string(count));
  }
  return {non_null(first, name), count * each};
}

template <class View, class Byte>
View view_of(Byte* cells, const char* name, std::size_t rows, std::size_t cols,
             std::size_t stride) {
  return {array_of(cells, name, board_bytes(rows, cols, stride)), rows, cols, stride};
}

template <class View = BatchView, class Byte>
View batch_of(Byte* cells, const char* name, std::size_t count, std::size_t rows,
              std::size_t cols) {
  return {array_of(cells, name, count, board_bytes(rows, cols, cols)), count, rows, cols};
}

Rule rule_of(const simdlife_rule* rule) { return rule != nullptr ? rule->rule : Rule(); }

Edge edge_of(simdlife_edge edge) {
  static_assert(Edge{SIMDLIFE_EDGE_DEAD} == Edge::dead && Edge{SIMDLIFE_EDGE_WRAP} == Edge::wrap &&
                Edge{SIMDLIFE_EDGE_ALIVE} == Edge::alive &&
                Edge{SIMDLIFE_EDGE_MIRROR} == Edge::mirror);
  if (edge >= SIMDLIFE_EDGE_DEAD && edge <= SIMDLIFE_EDGE_MIRROR) return Edge{edge};
  throw std::invalid_argument(
      "the edge must be SIMDLIFE_EDGE_DEAD, _WRAP, _ALIVE or _MIRROR, not " + std::to_string(edge));
}

// The members that the caller was compiled with, and the defaults for any added since.
simdlife_options completed(const simdlife_options* given) {
  constexpr std::size_t first_size = offsetof(simdlife_options, rule) + sizeof(void*);
  simdlife_options all = SIMDLIFE_DEFAULT_OPTIONS;
  if (given == nullptr) return all;
  if (given->size < first_size || given->size > sizeof all) {
    throw std::invalid_argument(
        "the options' size is " + std::to_string(given->size) +
        ": they did not start from SIMDLIFE_DEFAULT_OPTIONS, or are of a later version than " +
        SIMDLIFE_VERSION);
  }
  std::memcpy(&all, given, given->size);
  return all;
}

Options options_of(const simdlife_options* given) {
  const simdlife_options all = completed(given);
  return {.rule = rule_of(all.rule),
          .edge = {edge_of(all.edge),
                   edge_of(all.side_edge == SIMDLIFE_EDGE_SAME ? all.edge : all.side_edge)},
          .backend = Backend{all.backend},
          .threads = all.threads,
          .algorithm = all.dense != 0 ? Algorithm::dense : Algorithm::automatic};
}

}  // namespace

// With C linkage these are the header's functions, whatever the namespace.
extern "C" {

const char* simdlife_version() { return SIMDLIFE_VERSION; }

const char* simdlife_last_error() { return last_error.data(); }

simdlife_status simdlife_rule_parse(const char* text, simdlife_rule** rule) {
  return status_of([&] {
    non_null(rule, "rule");
    const Rule parsed = Rule::parse(non_null(text, "text"));
    *rule = new simdlife_rule{parsed, parsed.to_string()};
  });
}

const char* simdlife_rule_text(const simdlife_rule* rule) {
  return rule != nullptr ? rule->text.c_str() : "B3/S23";
}

int simdlife_rule_states(const simdlife_rule* rule) { return rule_of(rule).states(); }

void simdlife_rule_free(simdlife_rule* rule) { delete rule; }

size_t simdlife_supported_backends(simdlife_backend* backends, size_t capacity) {
  const std::span<const Backend> supported = supported_backends();
  for (std::size_t i = 0; backends != nullptr && i < std::min(capacity, supported.size()); ++i) {
    backends[i] = static_cast<simdlife_backend>(supported[i]);
  }
  return supported.size();
}

simdlife_status simdlife_chosen_backend(simdlife_backend requested, simdlife_backend* chosen) {
  return status_of([&] {
    *non_null(chosen, "chosen") = static_cast<simdlife_backend>(chosen_backend(Backend{requested}));
  });
}

const char* simdlife_backend_name(simdlife_backend backend) {
  return backend_name(Backend{backend});
}

simdlife_status simdlife_backend_parse(const char* name, simdlife_backend* backend) {
  return status_of([&] {
    const Backend parsed = parse_backend(non_null(name, "name"));
    *non_null(backend, "backend") = static_cast<simdlife_backend>(parsed);
  });
}

simdlife_status simdlife_step(uint8_t* cells, size_t rows, size_t cols, size_t stride,
                              const simdlife_options* options) {
  return status_of([&] {
    simdlife::step(view_of<BoardView>(cells, "cells", rows, cols, stride), options_of(options));
  });
}

simdlife_status simdlife_evolve(uint8_t* cells, size_t rows, size_t cols, size_t stride,
                                int64_t generations, const simdlife_options* options) {
  return status_of([&] {
    simdlife::evolve(view_of<BoardView>(cells, "cells", rows, cols, stride), generations,
                     options_of(options));
  });
}

simdlife_status simdlife_evolve_batch(uint8_t* cells, size_t count, size_t rows, size_t cols,
                                      int64_t generations, const simdlife_options* options) {
  return status_of([&] {
    simdlife::evolve_batch(batch_of(cells, "cells", count, rows, cols), generations,
                           options_of(options));
  });
}

simdlife_status simdlife_evolve_batch_rules(uint8_t* cells, size_t count, size_t rows, size_t cols,
                                            int64_t generations, simdlife_rule* const* rules,
                                            const simdlife_options* options) {
  return status_of([&] {
    const BatchView batch = batch_of(cells, "cells", count, rows, cols);
    const auto given = array_of(rules, "rules", count);
    std::vector<Rule> each(count);
    std::ranges::transform(given, each.begin(), rule_of);
    simdlife::evolve_batch(batch, generations, each, options_of(options));
  });
}

simdlife_status simdlife_trajectory(const uint8_t* start, size_t rows, size_t cols, size_t stride,
                                    uint8_t* frames, size_t count, int64_t every,
                                    const simdlife_options* options) {
  return status_of([&] {
    simdlife::trajectory(view_of<ConstBoardView>(start, "start", rows, cols, stride),
                         batch_of(frames, "frames", count, rows, cols), every, options_of(options));
  });
}

simdlife_status simdlife_populations(const uint8_t* start, size_t rows, size_t cols, size_t stride,
                                     uint64_t* populations, size_t count,
                                     const simdlife_options* options) {
  return status_of([&] {
    simdlife::populations(view_of<ConstBoardView>(start, "start", rows, cols, stride),
                          array_of(populations, "populations", count), options_of(options));
  });
}

simdlife_status simdlife_populations_batch(const uint8_t* start, size_t boards, size_t rows,
                                           size_t cols, uint64_t* populations, size_t count,
                                           int64_t every, const simdlife_options* options) {
  return status_of([&] {
    if (boards != 0 && count > SIZE_MAX / sizeof *populations / boards) {
      throw std::invalid_argument("the size of populations overflows");
    }
    simdlife::populations_batch(batch_of<ConstBatchView>(start, "start", boards, rows, cols),
                                array_of(populations, "populations", boards * count), every,
                                options_of(options));
  });
}

simdlife_status simdlife_changes(const uint8_t* start, size_t rows, size_t cols, size_t stride,
                                 uint64_t* changes, size_t count, const simdlife_options* options) {
  return status_of([&] {
    simdlife::changes(view_of<ConstBoardView>(start, "start", rows, cols, stride),
                      array_of(changes, "changes", count), options_of(options));
  });
}

simdlife_status simdlife_render(const uint8_t* cells, size_t rows, size_t cols, size_t stride,
                                const uint32_t* palette, size_t colours, uint32_t* pixels,
                                size_t pitch) {
  return status_of([&] {
    simdlife::render(view_of<ConstBoardView>(cells, "cells", rows, cols, stride),
                     array_of(palette, "palette", colours),
                     array_of(pixels, "pixels", board_bytes(rows, cols, pitch)), pitch);
  });
}

}  // extern "C"
}  // namespace simdlife::detail::c
