// simdlife bench: two plain loops and each call on each back end, in turn, on one soup.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <simdlife/simdlife.hpp>

#include "baseline.hpp"
#include "commands.hpp"
#include "output.hpp"

namespace simdlife::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto bench_time = 2400ms;
constexpr auto turn_time = 20ms;

// Cell updates between two readings of the clock, which must cost little beside them.
constexpr std::int64_t least_sample_updates = 1 << 18;

// `evolve` runs fewer generations past this many cell updates, which the baseline needs about a
// second to check.
constexpr std::int64_t most_call_updates = std::int64_t{1} << 32;
constexpr std::int64_t many_generations = 256;

enum class Call { reference, baseline, step, game_of_life, evolve };

struct Contender {
  Call call;
  std::string name;
  Backend backend = Backend::automatic;
  std::int64_t generations = 1;
  double speed = 0;  // Of its fastest sample, in Gcell/s.
};

// The soup, and a place to run it in each form that a call takes.
class Track {
 public:
  Track(const Board& soup, const Rule& rule)
      : rule_(rule), soup_(soup), board_(soup), padded_(soup), nested_(soup.rows()) {}

  [[nodiscard]] std::int64_t cells() const {
    return static_cast<std::int64_t>(soup_.rows() * soup_.cols());
  }

  void reset(Call call) {
    if (call == Call::baseline) return padded_.copy_from(soup_);
    for (std::size_t r = 0; r < soup_.rows(); ++r) {
      const auto row = ConstBoardView(soup_).row(r);
      if (call == Call::game_of_life) {
        nested_[r].assign(row.begin(), row.end());
      } else {
        std::ranges::copy(row, &board_(r, 0));
      }
    }
  }

  void run(const Contender& who, std::int64_t calls) {
    const Options options{.rule = rule_, .backend = who.backend, .algorithm = Algorithm::dense};
    for (; calls > 0; --calls) {
      switch (who.call) {
        case Call::reference:
          reference::step(board_, options);
          break;
        case Call::baseline:
          padded_.step();
          break;
        case Call::step:
          step(board_, options);
          break;
        case Call::game_of_life:
          game_of_life(nested_, options);
          break;
        case Call::evolve:
          evolve(board_, who.generations, options);
          break;
      }
    }
  }

  /// The soup after so many calls.
  const Board& result(const Contender& who, std::int64_t calls) {
    reset(who.call);
    run(who, calls);
    if (who.call == Call::baseline) padded_.copy_to(board_);
    for (std::size_t r = 0; who.call == Call::game_of_life && r < nested_.size(); ++r) {
      std::ranges::transform(nested_[r], &board_(r, 0),
                             [](int cell) { return static_cast<std::uint8_t>(cell); });
    }
    return board_;
  }

 private:
  Rule rule_;
  const Board& soup_;
  Board board_;
  Baseline padded_;
  std::vector<std::vector<int>> nested_;
};

// The reference comes first. Once held to it for a generation, the second stands in for it over
// many.
void check_results(Track& track, const std::vector<Contender>& contenders) {
  const Board after_one = track.result(contenders[0], 1);
  const Board after_many = track.result(contenders[1], contenders.back().generations);
  for (std::size_t i = 1; i < contenders.size(); ++i) {
    const Contender& who = contenders[i];
    if (track.result(who, 1) != (who.call == Call::evolve ? after_many : after_one)) {
      throw std::runtime_error(who.name + " differs from the reference");
    }
  }
}

void time_in_turns(Track& for_reference, Track& for_others, std::vector<Contender>& contenders) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + bench_time;
  do {
    for (Contender& who : contenders) {
      Track& track = who.call == Call::reference ? for_reference : for_others;
      const std::int64_t updates = track.cells() * who.generations;
      const std::int64_t calls = std::max<std::int64_t>(least_sample_updates / updates, 1);
      const auto turn_end = Clock::now() + turn_time;
      do {
        track.reset(who.call);
        const auto start = Clock::now();
        track.run(who, calls);
        const std::chrono::duration<double, std::nano> time = Clock::now() - start;
        who.speed = std::max(who.speed, static_cast<double>(calls * updates) / time.count());
      } while (Clock::now() < turn_end);
    }
  } while (Clock::now() < end);
}

std::string heading_of(const Contender& who) {
  if (who.call == Call::step) return "step: 1 generation\n";
  if (who.call == Call::game_of_life) return "game_of_life: 1 generation, of nested vectors\n";
  if (who.call != Call::evolve) return who.call == Call::reference ? "plain loops\n" : "";
  return "evolve: " + std::to_string(who.generations) + " generations\n";
}

std::string speed_table(const std::vector<Contender>& contenders, Backend chosen) {
  std::ostringstream text;
  const bool has_baseline = contenders[1].call == Call::baseline;
  text << "              Gcell/s  x reference" << (has_baseline ? "  x baseline\n" : "\n")
       << std::fixed;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const Contender& who = contenders[i];
    if (i == 0 || who.call != contenders[i - 1].call) text << heading_of(who);
    text << "  " << std::left << std::setw(9) << who.name << std::right << std::setprecision(2)
         << std::setw(10) << who.speed << std::setprecision(1) << std::setw(13)
         << who.speed / contenders[0].speed << std::setprecision(2);
    if (has_baseline) text << std::setw(12) << who.speed / contenders[1].speed;
    text << (who.backend == chosen ? "  chosen\n" : "\n");
  }
  return text.str();
}

}  // namespace

void execute(const BenchArguments& bench) {
  const Backend chosen = chosen_backend();
  const auto [width, height] = bench.size;
  const std::int64_t many = std::max<std::int64_t>(
      std::min(many_generations, most_call_updates / (width * height)) / bench.rule.range(), 2);
  const bool is_conways = bench.rule == Rule();
  std::vector<Contender> contenders{{Call::reference, "reference"}};
  if (is_conways) contenders.push_back({Call::baseline, "baseline"});
  for (const Call call : {Call::step, Call::game_of_life, Call::evolve}) {
    if (call == Call::game_of_life && !bench.rule.is_classic()) continue;
    for (const Backend backend : supported_backends()) {
      contenders.push_back({call, to_string(backend), backend, call == Call::evolve ? many : 1});
    }
  }

  Board soup(static_cast<std::size_t>(height), static_cast<std::size_t>(width));
  fill_random(soup, 0.5, 1);
  // The reference counts every neighbour, so at a long range it has only a corner of the soup.
  const std::int64_t across = 2 * bench.rule.range() + 1;
  const auto side = bench.rule.range() == 1 ? BenchArguments::longest_side
                                            : std::max<std::int64_t>(4096 / across, 1);
  const bool is_cut = std::max(width, height) > side;
  const Board corner =
      is_cut
          ? Board(ConstBoardView(soup).part({0, 0, std::min(width, side), std::min(height, side)}))
          : Board();
  Track small(is_cut ? corner : soup, bench.rule);
  check_results(small, contenders);
  std::optional<Track> whole;
  if (is_cut) whole.emplace(soup, bench.rule);
  time_in_turns(small, whole ? *whole : small, contenders);
  print(cpu_name() + "\n" + (is_conways ? "Conway's rule" : bench.rule.to_string()) +
        " on a soup of " + std::to_string(width) + 'x' + std::to_string(height) +
        " cells, one thread; every result is checked" + (whole ? " on a corner" : "") + ".\n\n" +
        speed_table(contenders, chosen));
}

}  // namespace simdlife::cli
