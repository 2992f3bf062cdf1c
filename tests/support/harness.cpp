#include "support/harness.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace simdlife {
void PrintTo(Backend backend, std::ostream* out) { *out << to_string(backend); }
}  // namespace simdlife

namespace simdlife::test {

std::size_t effort(std::size_t full, std::size_t light) {
  const char* level = std::getenv("SIMDLIFE_TEST_EFFORT");
  return level != nullptr && std::string_view(level) == "light" ? light : full;
}

void EachBackend::SetUp() {
  if (std::ranges::count(supported_backends(), GetParam()) == 0) {
    GTEST_SKIP() << "this CPU cannot run " << to_string(GetParam());
  }
}

Rule random_rule(std::mt19937_64& random) {
  const auto bits = static_cast<unsigned>(random());
  return Rule(bits & 511, (bits >> 9) & 511);
}

Rule random_table(std::mt19937_64& random) {
  std::bitset<512> table =
      (random() % 4 == 0 ? Rule::parse("B2-a3i6k/S12-ck4qw7e") : random_rule(random)).table();
  for (std::size_t flips = random() % 2 == 0 ? 3 + random() % 12 : 1500; flips != 0; --flips) {
    table.flip(random() % 512);
  }
  return Rule::from_table(table);
}

Edges random_edges(std::mt19937_64& random) {
  const std::uint64_t both = random();
  return {static_cast<Edge>(both % 4), static_cast<Edge>(both / 4 % 4)};
}

Edges random_twist(std::mt19937_64& random, std::size_t rows, std::size_t cols) {
  using enum Edges::Join;
  const auto shift = static_cast<std::int32_t>(random() % 80) - 40;
  const auto by_one = [&](std::size_t side) { return side % 2 == 0 ? shift & 1 : 0; };
  const std::array<Edges, 6> all{{{torus, shift | 1, 0},
                                  {torus, 0, shift | 1},
                                  {klein_top, by_one(cols), 0},
                                  {klein_side, 0, by_one(rows)},
                                  cross,
                                  sphere}};
  return all.at(random() % (rows == cols ? 6 : 5));
}

Trial::Trial(std::size_t rows, std::size_t cols, Backend backend, std::uint64_t trial_seed)
    : seed(trial_seed), cells(rows, cols) {
  std::mt19937_64 random(seed);
  constexpr std::array densities{0.05, 0.2, 0.35, 0.5, 0.5, 0.8, 0.97};
  fill_random(cells, densities[random() % densities.size()], seed);
  if (random() % 2 == 0) {
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < rows * cols; ++i, bytes >>= 8) {
      if (i % 8 == 0) bytes = random();
      cells.data()[i] |= static_cast<std::uint8_t>(bytes & 0xfe);
    }
  }
  placement.gap = random() % 3 == 0 ? 0 : random() % 70;
  placement.offset = random() % 2 == 0 ? 0 : random() % 64;
  placement.at_end = random() % 2 == 0;
  options.edge = random() % 2 == 0 ? Edge::dead : Edge::wrap;
  if (random() % 2 == 0) options.rule = random_rule(random);
  options.backend = backend;
}

std::ostream& operator<<(std::ostream& out, const Trial& trial) {
  return out << "seed " << trial.seed << ", " << trial.cells.rows() << " rows, "
             << trial.cells.cols() << " columns, gap " << trial.placement.gap << ", "
             << trial.options.rule.to_string() << ", "
             << "edges " << static_cast<int>(trial.options.edge.top_bottom)
             << static_cast<int>(trial.options.edge.left_right)
             << static_cast<int>(trial.options.edge.join) << ", "
             << to_string(trial.options.backend) << ", " << trial.options.threads << " threads";
}

Board reference_result(ConstBoardView start, std::int64_t generations, const Options& options) {
  Board board(start);
  for (auto& cell : std::span(board.data(), board.rows() * board.cols())) cell &= 1;
  for (std::int64_t g = 0; g < generations; ++g) reference::step(board, options);
  return board;
}

testing::AssertionResult same_cells(ConstBoardView actual, ConstBoardView expected) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) {
    return testing::AssertionFailure() << "the sizes differ";
  }
  for (std::size_t r = 0; r < actual.rows(); ++r) {
    const auto row = actual.row(r);
    const auto [found, wanted] = std::ranges::mismatch(row, expected.row(r));
    if (found == row.end()) continue;
    return testing::AssertionFailure() << "row " << r << ", column " << found - row.begin()
                                       << " is " << int{*found} << ", not " << int{*wanted};
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult gives(const Trial& trial, ConstBoardView expected,
                               const std::function<void(BoardView)>& run) {
  const GuardedBoard board(trial.cells, trial.placement);
  run(board.view());
  testing::AssertionResult result = same_cells(board.view(), expected);
  if (result) result = board.untouched_outside();
  return result ? result : result << " (" << trial << ")";
}

Board drawn(std::initializer_list<std::string_view> rows) {
  Board board(rows.size(), rows.begin()->size());
  std::uint8_t* cell = board.data();
  for (const std::string_view row : rows) {
    for (const char c : row) *cell++ = c == 'O' ? 1 : 0;
  }
  return board;
}

void paste(ConstBoardView cells, BoardView board, std::size_t row, std::size_t col) {
  for (std::size_t r = 0; r < cells.rows(); ++r) {
    std::ranges::copy(cells.row(r), &board(row + r, col));
  }
}

testing::AssertionResult mentions(const std::string& message, std::string_view part) {
  if (message.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << message << "' lacks '" << part << "'";
}

}  // namespace simdlife::test
