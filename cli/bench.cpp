// simdlife bench: the reference loop and each back end, in turn, on one soup.
#include <algorithm>
#include <chrono>
#include <iomanip>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <vector>

#include <simdlife/simdlife.hpp>

#include "commands.hpp"
#include "output.hpp"

namespace simdlife::cli {
namespace {

constexpr std::size_t soup_side = 512;
constexpr std::int64_t many_generations = 256;  // The reference needs half a second for these.

// No back end means the reference.
using Contender = std::optional<Backend>;

std::string contender_name(Contender contender) {
  return contender ? to_string(*contender) : "reference";
}

void advance_soup(Board& board, std::int64_t generations, Contender contender) {
  if (!contender) {
    for (std::int64_t g = 0; g < generations; ++g) {
      reference::step(board);
    }
  } else if (generations == 1) {
    step(board, {.backend = *contender});
  } else {
    evolve(board, generations, {.backend = *contender});
  }
}

// Each contender's fastest call, in Gcell/s. Every result must equal the first contender's.
std::vector<double> fastest_calls(const std::vector<Contender>& contenders,
                                  std::int64_t generations) {
  using namespace std::chrono_literals;
  using std::chrono::steady_clock;
  Board soup(soup_side, soup_side);
  fill_random(soup, 0.5, 1);
  const double cells =
      static_cast<double>(soup_side * soup_side) * static_cast<double>(generations);

  Board board = soup;
  Board expected;
  std::vector<double> speeds(contenders.size());
  const auto time_call = [&](std::size_t index) {
    std::copy_n(soup.data(), soup_side * soup_side, board.data());
    const auto start = steady_clock::now();
    advance_soup(board, generations, contenders[index]);
    const std::chrono::duration<double, std::nano> time = steady_clock::now() - start;
    speeds[index] = std::max(speeds[index], cells / time.count());
    if (expected.empty()) {
      expected = board;
    } else if (board != expected) {
      throw std::runtime_error(contender_name(contenders[index]) + " differs from the reference");
    }
  };
  const auto end = steady_clock::now() + 1200ms;
  do {
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      const auto turn_end = steady_clock::now() + 30ms;
      do {
        time_call(index);
      } while (steady_clock::now() < turn_end);
    }
  } while (steady_clock::now() < end);
  return speeds;
}

}  // namespace

void execute(const BenchArguments& /*bench*/) {
  std::vector<Contender> contenders{std::nullopt};
  contenders.insert(contenders.end(), supported_backends().begin(), supported_backends().end());
  const Backend chosen = chosen_backend();
  const std::vector<double> one = fastest_calls(contenders, 1);
  const std::vector<double> many = fastest_calls(contenders, many_generations);

  std::ostringstream text;
  text << cpu_name() << "\nConway's rule on a soup of " << soup_side << 'x' << soup_side
       << " bytes, one thread; every result equals the reference's.\n\n"
       << std::setw(32) << "1 generation" << std::setw(23)
       << std::to_string(many_generations) + " generations"
       << "\n            Gcell/s  x reference   Gcell/s  x reference\n"
       << std::fixed;
  for (std::size_t index = 0; index < contenders.size(); ++index) {
    text << std::left << std::setw(9) << contender_name(contenders[index]) << std::right;
    for (const std::vector<double>* speeds : {&one, &many}) {
      text << std::setprecision(2) << std::setw(10) << (*speeds)[index] << std::setprecision(1)
           << std::setw(13) << (*speeds)[index] / speeds->front();
    }
    text << (contenders[index] == chosen ? "  chosen\n" : "\n");
  }
  print(text.str());
}

}  // namespace simdlife::cli
