// Many generations, from bytes to bytes: packing and unpacking are in the time.
#include <algorithm>

#include "suite.hpp"
#include "yardsticks.hpp"

namespace simdlife::bench {
namespace {

double rough_speed(Backend backend) {
  if (backend == Backend::scalar) return 20e9;
  return backend == Backend::sse2 || backend == Backend::neon ? 50e9 : 120e9;
}

std::string logic_limit_name(Backend backend) { return "logic/xor/" + to_string(backend); }

void add_evolve(const std::string& workload, Size size, std::int64_t generations, Options options) {
  options.algorithm = Algorithm::dense;
  add({workload, size.name(), to_string(options.backend),
       size.cells() * static_cast<double>(generations), rough_speed(options.backend),
       options.threads == 1 ? logic_limit_name(options.backend) : ""},
      [=](benchmark::State& state, bool& checked) {
        const auto advance = [&](BoardView board) { evolve(board, generations, options); };
        if (!check(state, checked, size, generations, options, advance)) return;
        time_calls(state, [&, board = shared_board(size)] { advance(board); });
      });
}

// The training set of the usual kind: small tori.
constexpr std::size_t batch_count = 50'000;
constexpr Size batch_board{25, 25};
constexpr Size batch_buffer{25, 25 * batch_count};
constexpr std::size_t batch_bytes = batch_buffer.rows * batch_buffer.cols;
constexpr const char* batch_name = "50000x25x25";

void add_batch(std::int64_t generations, Backend backend, const std::string& limit) {
  const Options options{.edge = Edge::wrap, .backend = backend};
  add({"batch-" + std::to_string(generations), batch_name, to_string(backend),
       batch_buffer.cells() * static_cast<double>(generations), rough_speed(backend) / 2, limit},
      [=](benchmark::State& state, bool& checked) {
        const BatchView batch({shared_board(batch_buffer).data(), batch_bytes}, batch_count,
                              batch_board.rows, batch_board.cols);
        const auto as_last_of_batch = [&](BoardView board) {
          const std::size_t cells = board.rows() * board.cols();
          std::copy_n(board.data(), cells, batch[batch_count - 1].data());
          evolve_batch(batch, generations, options);
          std::copy_n(batch[batch_count - 1].data(), cells, board.data());
        };
        if (!check(state, checked, batch_board, generations, options, as_last_of_batch)) return;
        time_calls(state, [&] { evolve_batch(batch, generations, options); });
      });
}

// One pass, counted as five generations like its contenders.
void add_batch_memory_limit() {
  add({"batch-5", batch_name, "limit", batch_buffer.cells() * 5, 100e9},
      [](benchmark::State& state, bool&) {
        time_calls(state,
                   [board = shared_board(batch_buffer)] { flip_bytes(board.data(), batch_bytes); });
      });
}

void add_logic_limit(Backend backend) {
  const LogicLimit limit = logic_limit(backend);
  if (limit.run == nullptr) return;
  add({"logic", "xor", to_string(backend), limit.cells, rough_speed(backend)},
      [=](benchmark::State& state, bool&) { time_calls(state, limit.run); });
}

// AVX2 keeps its place beside AVX-512, so that runs on different CPUs can be compared.
bool gets_slow_cases(Backend backend) {
  return long_run() || backend == Backend::avx2 || backend == supported_backends().back();
}

}  // namespace

void add_evolve_benchmarks() {
  for (const Backend backend : supported_backends()) {
    for (const std::size_t side : {25U, 64U, 500U, 512U, 1000U, 4096U}) {
      add_evolve("evolve", {side, side}, 1000, {.backend = backend});
    }
    if (gets_slow_cases(backend)) {
      add_evolve("evolve", {32768, 32768}, 256, {.backend = backend});
      add_evolve("evolve-threads", {4096, 4096}, 1000, {.backend = backend, .threads = 2});
      add_evolve("evolve-threads", {32768, 32768}, 256, {.backend = backend, .threads = 2});
      add_evolve("evolve-wrap", {1000, 1000}, 1000, {.edge = Edge::wrap, .backend = backend});
      for (const char* rule : {"highlife", "dayandnight", "anneal"}) {
        add_evolve(std::string("evolve-") + rule, {1000, 1000}, 1000,
                   {.rule = Rule::parse(rule), .backend = backend});
      }
    }
  }
  for (const Backend backend : supported_backends()) {
    for (const Size size : awkward_shapes) {
      add_evolve("evolve-shapes", size, 100, {.backend = backend});
    }
    add_batch(5, backend, std::string("batch-5/") + batch_name + "/limit");
    add_batch(100, backend, logic_limit_name(backend));
    add_logic_limit(backend);
  }
  add_batch_memory_limit();
}

}  // namespace simdlife::bench
