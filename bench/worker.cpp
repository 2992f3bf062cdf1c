// Times calls for `./dev bench surface`, which builds this one file against each library that it
// compares. So it may use only the public headers of the last release.
//
// It first prints the CPU, the compiler and the tuning on one line, and the back ends on the next.
// Then it answers each line of its input:
//
//   CALL COLS ROWS BOARDS GENERATIONS RULE BACKEND EDGE THREADS [SETTING...]  ->  CELLS_A_SECOND
//   DIGEST
//
// A setting is a line of a profile. With `?` before it, this tree's worker answers a request with
// the methods that might be the best for it, and `?` alone with the usual prices.
//
// The digest is of the cells that the call makes of a soup. A wrong cell ends the program.
#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>

#include "expected.hpp"

#if defined(SIMDLIFE_THIS_TREE)
#include "choice/costs.hpp"
#endif

namespace simdlife::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double sample_seconds = 0.002;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Request {
  explicit Request(const std::string& line) {
    std::istringstream words(line);
    std::string rule;
    std::string backend;
    std::string edge;
    words >> call >> cols >> rows >> boards >> generations >> rule >> backend >> edge >>
        options.threads;
    if (!words || cols == 0 || rows == 0 || boards == 0) {
      throw std::invalid_argument("not a request");
    }
    options.rule = Rule::parse(rule);
    options.backend = parse_backend(backend);
    options.edge = edge == "wrap" ? Edge::wrap : Edge::dead;
#if defined(SIMDLIFE_THIS_TREE)
    if (call != "plane") options.algorithm = Algorithm::dense;
#endif

    static std::map<std::string, Tuning> profiles;  // What a call learns goes with its profile.
    std::string text;
    for (std::string setting; words >> setting;) text += "\n" + setting;
    if (text.empty()) return;
    options.tuning =
        &profiles.try_emplace(text, Tuning::parse("simdlife tuning 2" + text)).first->second;
  }

  [[nodiscard]] bool on_bits() const { return call == "packed" || call == "repeat"; }

  std::string call;
  std::size_t cols = 0;
  std::size_t rows = 0;
  std::size_t boards = 0;
  std::int64_t generations = 0;
  Options options;
};

#if defined(SIMDLIFE_THIS_TREE)
void print_methods(const Request& request) {
  using namespace detail;
  constexpr double hopeless = 6;  // As a multiple of the least cost.
  const Setup setup(request.options);
  const Load load{.rows = request.rows,
                  .cols = request.cols,
                  .cells = request.on_bits() ? Cells::bits : Cells::bytes,
                  .boards = request.boards};
  const auto cost = [&](Method method) {
    return cost_of(method, setup, load).total(request.generations);
  };
  const double least = cost(best_method(setup, load, request.generations));
  for (const Method method : all_methods) {
    if (!can_run(method, setup, load) || cost(method) > hopeless * least) continue;
    std::cout << method_names.at(static_cast<std::size_t>(method)) << ' ';
  }
  std::cout << '\n';
}

void print_prices() {
  for (const detail::Price& price : detail::prices) {
    std::cout << price.name << '=' << price.picoseconds << ' ';
  }
  std::cout << '\n';
}
#endif

std::size_t digest_of(const PackedBoard& board) {
  std::vector<std::uint8_t> row((board.cols() + 7) / 8);
  std::size_t digest = 0;
  for (std::size_t r = 0; r < board.rows(); ++r) {
    board.get_row(r, row);
    const std::string_view bytes(reinterpret_cast<const char*>(row.data()), row.size());
    digest = digest * 31 + std::hash<std::string_view>()(bytes);
  }
  return digest;
}

// The soup of one size, and the boards that its calls work on. A batch has a board in each row.
class Bench {
 public:
  explicit Bench(const Request& request)
      : soup_(request.call == "batch" ? PackedBoard(request.boards, request.rows * request.cols)
                                      : PackedBoard(request.rows, request.cols)) {
    Board row(1, soup_.cols());
    for (std::size_t r = 0; r < soup_.rows(); ++r) {
      fill_random(row, 0.5, 1, r);
      soup_.copy_from(row, r);
    }
  }

  void reset(const Request& request) {
    if (request.on_bits()) {
      bits_ = soup_;
    } else if (request.call != "plane") {
      if (bytes_.empty()) bytes_ = Board(soup_.rows(), soup_.cols());
      soup_.copy_to(bytes_);
    }
  }

  // Makes the call so many times, and returns the generations that ran. A search and the plane
  // start from the soup each time, as their work depends on the cells.
  std::int64_t run(const Request& request, std::int64_t calls) {
    const std::int64_t n = request.generations;
    const Options& options = request.options;
    std::int64_t done = 0;
    const auto loop = [&](const auto& call) {
      for (std::int64_t i = 0; i < calls; ++i) done += call();
    };
    const BoardView view = bytes_;
    if (request.call == "step") {
      loop([&] { return step(view, options), 1; });
    } else if (request.call == "bytes") {
      loop([&] { return evolve(view, n, options); });
    } else if (request.call == "packed") {
      loop([&] { return evolve(bits_, n, options); });
    } else if (request.call == "batch") {
      const BatchView batch({view.data(), view.rows() * view.cols()}, request.boards, request.rows,
                            request.cols);
      loop([&] { return evolve_batch(batch, n, options), n; });
    } else if (request.call == "repeat") {
      loop([&] { return evolve_until_repeat(bits_ = soup_, n, options).generations; });
    } else if (request.call == "plane") {
      loop([&] {
        plane_ = Plane();
        plane_.paste(soup_);
        return evolve(plane_, n, options);
      });
    } else {
      throw std::invalid_argument("no such call");
    }
    return done;
  }

  // After one call on the soup: throws for a wrong cell, and returns the digest of them all.
  std::size_t check(const Request& request, std::int64_t done) {
    if (request.call == "plane") {  // It has no reference: all who run it must agree.
      const auto side = static_cast<std::int64_t>(request.cols);
      return digest_of(PackedBoard(plane_.window({0, 0, side, side}))) + population(plane_);
    }
    for (const std::size_t board : {std::size_t{0}, request.boards - 1}) {
      const auto cells_of = [&](const auto& get) {
        return [&, get](std::size_t r, std::size_t c) -> std::uint8_t {
          return request.call == "batch" ? get(board, r * request.cols + c) : get(r, c);
        };
      };
      const auto start = cells_of([&](std::size_t r, std::size_t c) { return soup_.get(r, c); });
      const auto result = cells_of([&](std::size_t r, std::size_t c) -> std::uint8_t {
        return request.on_bits() ? static_cast<std::uint8_t>(bits_.get(r, c)) : bytes_(r, c);
      });
      const Options& options = request.options;
      const auto known =
          expected_.try_emplace({board, done, options.rule.to_string(), options.edge == Edge::wrap},
                                request.rows, request.cols, start, done, options, std::size_t{128});
      if (!known.first->second.matches(result)) {
        throw std::runtime_error("the result differs from the reference");
      }
      if (request.boards == 1) break;
    }
    return request.on_bits() ? digest_of(bits_) : digest_of(PackedBoard(bytes_));
  }

 private:
  PackedBoard soup_;
  PackedBoard bits_;
  Board bytes_;
  Plane plane_;
  std::map<std::tuple<std::size_t, std::int64_t, std::string, bool>, Expected> expected_;
};

class Worker {
 public:
  // The first call is checked if it is new. It is the sample if it takes long, and otherwise only
  // warms the caches.
  void answer(const std::string& line) {
#if defined(SIMDLIFE_THIS_TREE)
    if (line == "?") return print_prices();
    if (line.starts_with('?')) return print_methods(Request(line.substr(1)));
#endif
    const Request request(line);
    Bench& bench =
        benches_.try_emplace({request.cols, request.rows, request.boards}, request).first->second;
    const bool is_new = !digests_.contains(line);
    if (is_new) bench.reset(request);

    Clock::time_point start = Clock::now();
    std::int64_t done = bench.run(request, 1);
    double seconds = seconds_since(start);
    if (is_new) digests_[line] = bench.check(request, done);
    if (seconds < (is_new ? 10 : 1) * sample_seconds) {
      done = 0;
      seconds = 0;
      start = Clock::now();
      for (std::int64_t calls = 1; seconds < sample_seconds; calls += calls / 4 + 1) {
        done += bench.run(request, calls);
        seconds = seconds_since(start);
      }
    }
    const auto cells = static_cast<double>(request.cols * request.rows * request.boards);
    std::cout << cells * static_cast<double>(done) / seconds << ' ' << digests_[line] << '\n';
  }

 private:
  std::map<std::tuple<std::size_t, std::size_t, std::size_t>, Bench> benches_;
  std::map<std::string, std::size_t> digests_;
};

}  // namespace
}  // namespace simdlife::bench

int main() {
  using namespace simdlife;
  try {
    std::cout << cpu_name() << ", " COMPILER ", "
              << (Tuning::active() == Tuning() ? "default" : "custom") << " tuning\n";
    for (const Backend backend : supported_backends()) std::cout << to_string(backend) << ' ';
    std::cout << '\n';
    bench::Worker worker;
    for (std::string line; std::cout.flush() && std::getline(std::cin, line);) worker.answer(line);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
