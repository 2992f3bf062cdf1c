// The kernels for rules that are not Life-like, against a loop that looks up one cell at a time.
#include "payload.hpp"

namespace simdlife::detail {
namespace {

// `cell(row, col)` takes offsets from 0 to 2.
template <class Cell>
unsigned next_state(const std::uint8_t* lookup, Cell cell) {
  constexpr std::array<unsigned, 9> weights{8, 128, 1, 16, 64, 2, 32, 256, 4};
  unsigned place = 0;
  for (std::size_t i = 0; i < 9; ++i) place += cell(i / 3, i % 3) * weights[i];
  return get_bit(lookup, place);
}

bool bytes_agree(void (*kernel)(const ByteSweep&), std::size_t rows, std::size_t cols,
                 Random& random) {
  const auto lookup = noise<64>(random);
  const auto start = noise<2048>(random);
  auto cells = start;
  kernel({cells.data(),
          rows,
          cols,
          cols,
          nullptr,
          nullptr,
          Beyond::dead,
          false,
          {0, 0, lookup.data()}});
  for (std::size_t i = 0; i < rows * cols; ++i) {
    const unsigned next = next_state(lookup.data(), [&](std::size_t down, std::size_t right) {
      const std::size_t row = i / cols + down - 1;
      const std::size_t col = i % cols + right - 1;
      return row < rows && col < cols ? start[row * cols + col] & 1U : 0;
    });
    if (cells[i] != next) return false;
  }
  return true;
}

// One line of five vectors, whose ends touch.
bool line_agrees(const TableCircuit& circuit, Random& random) {
  constexpr std::size_t height = 5;
  constexpr std::size_t bits = 8 * vector_bytes;
  const auto start = noise<3 * height * vector_bytes>(random);
  auto lines = start;
  LineSweep sweep{};
  sweep.first = lines.data();
  sweep.step = height * vector_bytes;
  sweep.count = 1;
  sweep.height = height;
  sweep.ends = LineEnds::wrap;
  sweep.circuit = &circuit;
  avx512_bits.sweep(sweep);
  for (std::size_t i = 0; i < height * bits; ++i) {
    const unsigned next = next_state(circuit.lookup, [&](std::size_t line, std::size_t vector) {
      return get_bit(start.data(),
                     line * height * bits + (i + (height + vector - 1) * bits) % (height * bits));
    });
    if (get_bit(lines.data(), i) != next) return false;
  }
  return true;
}

}  // namespace

bool table_kernels_agree() {
  Random random;
  TableCircuit looked_up{};
  for (std::uint8_t& byte : looked_up.lookup) byte = static_cast<std::uint8_t>(random.below(256));
  looked_up.cost = dearest_exceptions + 1;

  // A dead cell is born beside just one corner, which is the first orbit, or just its north.
  TableCircuit sparse{};
  for (const unsigned place : {8U, 1U, 32U, 4U, 128U}) set_bit(sparse.lookup, place, 1);
  constexpr std::uint64_t all = ~std::uint64_t{0};
  sparse.cases[sparse.case_count++] = {1, 1, 1, {all, 0, all, all}};
  sparse.list[1] = 1;

  return bytes_agree(avx512_kernels.bytes.step, 13, 150, random) &&
         bytes_agree(avx512_kernels.narrow, 81, 9, random) && line_agrees(looked_up, random) &&
         line_agrees(sparse, random);
}

}  // namespace simdlife::detail
