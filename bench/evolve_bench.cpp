// Many generations, from bytes to bytes: packing and unpacking are in the time.
#include <algorithm>

#include "suite.hpp"
#include "yardsticks.hpp"

namespace simdlife::bench {
namespace {

void add_evolve(const std::string& workload, Size size, std::int64_t generations,
                const Options& options) {
  add(workload, size.name(), to_string(options.backend),
      size.cells() * static_cast<double>(generations), [=](benchmark::State& state, bool& checked) {
        const auto advance = [&](BoardView board) { evolve(board, generations, options); };
        if (!check(state, checked, size, generations, options, advance)) return;
        Board board = soup(size);
        for ([[maybe_unused]] auto iteration : state) advance(board);
      });
}

// The training set of the usual kind: small tori.
constexpr std::size_t batch_count = 50'000;
constexpr Size batch_board{25, 25};
constexpr Size batch_buffer{25, 25 * batch_count};
constexpr const char* batch_name = "50000x25x25";

void add_batch(std::int64_t generations, Backend backend) {
  const Options options{.edge = Edge::wrap, .backend = backend};
  add("batch-" + std::to_string(generations), batch_name, to_string(backend),
      batch_buffer.cells() * static_cast<double>(generations),
      [=](benchmark::State& state, bool& checked) {
        Board buffer = soup(batch_buffer);
        const BatchView batch({buffer.data(), buffer.rows() * buffer.cols()}, batch_count,
                              batch_board.rows, batch_board.cols);
        const auto as_last_of_batch = [&](BoardView board) {
          const std::size_t cells = board.rows() * board.cols();
          std::copy_n(board.data(), cells, batch[batch_count - 1].data());
          evolve_batch(batch, generations, options);
          std::copy_n(batch[batch_count - 1].data(), cells, board.data());
        };
        if (!check(state, checked, batch_board, generations, options, as_last_of_batch)) return;
        for ([[maybe_unused]] auto iteration : state) evolve_batch(batch, generations, options);
      });
}

// One pass, counted as five generations like its contenders.
void add_batch_memory_limit() {
  add("batch-5", batch_name, "limit", batch_buffer.cells() * 5, [](benchmark::State& state, bool&) {
    Board buffer = soup(batch_buffer);
    for ([[maybe_unused]] auto iteration : state) {
      flip_bytes(buffer.data(), buffer.rows() * buffer.cols());
    }
  });
}

}  // namespace

void add_evolve_benchmarks() {
  add_batch_memory_limit();
  for (const Backend backend : supported_backends()) {
    if (const LogicLimit limit = logic_limit(backend); limit.run != nullptr) {
      add("logic", "limit", to_string(backend), limit.cells, [=](benchmark::State& state, bool&) {
        for ([[maybe_unused]] auto iteration : state) limit.run();
      });
    }
    for (const std::size_t side : {500U, 512U, 1000U, 4096U}) {
      add_evolve("evolve", {side, side}, 1000, {.backend = backend});
    }
    add_evolve("evolve", {32768, 32768}, 256, {.backend = backend});
    add_evolve("evolve-threads", {4096, 4096}, 1000, {.backend = backend, .threads = 2});
    add_evolve("evolve-threads", {32768, 32768}, 256, {.backend = backend, .threads = 2});
    add_evolve("evolve-wrap", {1000, 1000}, 1000, {.edge = Edge::wrap, .backend = backend});
    for (const char* rule : {"highlife", "dayandnight", "anneal"}) {
      add_evolve(std::string("evolve-") + rule, {1000, 1000}, 1000,
                 {.rule = Rule::parse(rule), .backend = backend});
    }
    add_batch(5, backend);
    add_batch(100, backend);
  }
}

}  // namespace simdlife::bench
