// Holds Algorithm::automatic to the better of the plane's two engines, over patterns of each kind,
// short runs and long, whole and in pieces. Prints a Markdown table and the verdicts.
//
//     simdlife_bench_engines [--filter REGEX]
//
// The filter is sought in "kind/pattern/generations/pieces". The exit status is 1 if the engines
// disagree about a population, and 2 for a bad argument. A bound that is missed is only reported.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <random>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/io.hpp>
#include <simdlife/simdlife.hpp>

namespace {

using namespace simdlife;

// The bounds: in every row, in the geometric mean, and beside tiles on chaos, by the median of
// the rounds.
constexpr double worst_ratio = 3;
constexpr double worst_extra_seconds = 0.010;
constexpr double mean_ratio = 1.3;
constexpr double chaos_ratio = 1.15;

constexpr double never = std::numeric_limits<double>::infinity();

struct Subject {
  std::string kind;
  std::string name;
  std::function<std::optional<Plane>()> make;  // Nothing if its file is not installed.
  std::vector<double> generations;
  double chaotic_until = 0;  // The last generation that is held to tiles.
  Rule rule{};
  double finest_until = 1e6;  // The longest run in 10,000 pieces. Those of longer ones are slow.
};

auto typed(const char* rle) {
  return [rle] {
    std::istringstream text(std::string("x = 0, y = 0\n") + rle);
    return io::to_plane(io::read(text));
  };
}

auto from_golly(const char* name) {
  return [name]() -> std::optional<Plane> {
    const auto path = std::filesystem::path("/usr/share/golly/Patterns/Life") / name;
    if (!std::filesystem::exists(path)) return std::nullopt;
    return io::to_plane(io::read(path));
  };
}

// So many soups, anywhere within `reach` of the origin.
auto soups(std::size_t side, std::uint64_t seed, unsigned count = 1, std::uint64_t reach = 1) {
  return [=] {
    std::mt19937_64 random(seed);
    Plane plane;
    Board soup(side, side);
    for (unsigned i = 0; i < count; ++i) {
      fill_random(soup, 0.5, seed + i);
      plane.paste(soup, {static_cast<std::int64_t>(random() % reach),
                         static_cast<std::int64_t>(random() % reach)});
    }
    return plane;
  };
}

std::vector<Subject> subjects() {
  const char* const gosper_gun =
      "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
      "11bo3bo$12b2o!";
  return {
      {"soup", "16x16", soups(16, 89), {1e3, 1e6, 1e12}},
      {"soup", "256x256", soups(256, 1), {1e3, 1e4, 1e9}, 1e4},
      {"soup", "1024x1024", soups(1024, 2), {1e3, 1e4}, 1e4},
      {"soup", "512x512 tlife", soups(512, 3), {5e3}, 5e3, Rule::parse("B3/S2-i34q")},
      {"methuselah", "acorn", typed("bo$3bo$2o2b3o!"), {1e3, 1e4, 1e15}},
      {"methuselah", "Lidka", typed("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"), {3e4, 1e12}, 3e4},
      {"gun", "Gosper", typed(gosper_gun), {1e3, 1e5, 1e15}},
      {"gun", "Cordership", from_golly("Guns/Cordership-gun-p784.rle"), {1e3, 5e4}},
      {"breeder", "Gosper", from_golly("Breeders/breeder.lif"), {1e3, 5e3, 2e4, 1e9}},
      {"oscillator", "pentadecathlon", typed("10o!"), {1e3, 1e6, 1e15}, 0, {}, 1e15},
      {"oscillator", "p138", from_golly("Oscillators/p138.rle"), {1e6, 1e12}, 0, {}, 1e12},
      {"machine", "Turing", from_golly("Signal-Circuitry/Turing-Machine-3-state.rle"), {1e3, 2e4}},
      {"machine", "twin primes", from_golly("Miscellaneous/twinprimes.rle"), {1e3, 2e4}},
      {"scattered",
       "100 soups",
       soups(8, 4, 100, std::uint64_t{1} << 50),
       {1e3, 1e5, 1e9},
       0,
       {},
       0},
  };
}

struct Timing {
  double seconds = never;  // The best of those that finished.
  double last = never;     // The latest of those.
  double given = 0;        // The longest that one was given in vain.
  Count population;
};

void time_run(Timing& timing, Plane plane, const Rule& rule, Algorithm algorithm,
              std::int64_t generations, std::int64_t pieces, double most_seconds) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const auto seconds = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  bool going = true;
  Options options{.rule = rule, .algorithm = algorithm};
  options.on_progress = [&](double) { return going = seconds() < most_seconds; };
  for (std::int64_t i = 0; i < pieces && going; ++i) evolve(plane, generations / pieces, options);
  if (plane.generation() != generations) {
    timing.given = std::max(timing.given, most_seconds);
    return;
  }
  timing.last = seconds();
  timing.seconds = std::min(timing.seconds, timing.last);
  timing.population = exact_population(plane);
}

struct Row {
  Timing automatic;
  Timing tiles;
  Timing hashlife;
  std::vector<double> beside_tiles;  // For chaos: the ratio in each round.

  [[nodiscard]] double best() const { return std::min(tiles.seconds, hashlife.seconds); }
};

// The contenders take turns. An engine is stopped once it has clearly lost to the other, or has
// lost to `automatic` while the other has finished.
Row measure(const Plane& start, const Rule& rule, std::int64_t generations, std::int64_t pieces,
            bool chaotic) {
  constexpr double most_seconds = 3;
  constexpr double seconds_for_more_rounds = 0.4;
  constexpr int most_rounds = 9;
  constexpr int rounds_of_chaos = 21;  // Its bound is near the noise.
  Row row;
  const auto time = [&](Timing& timing, Algorithm algorithm, double most) {
    time_run(timing, start, rule, algorithm, generations, pieces, std::min(most, most_seconds));
  };
  for (int round = 0; round < (chaotic ? rounds_of_chaos : most_rounds); ++round) {
    time(row.automatic, Algorithm::automatic, most_seconds);
    if (chaotic) {
      time(row.tiles, Algorithm::tiles, most_seconds);
      row.beside_tiles.push_back(row.automatic.last / row.tiles.last);
    }
    for (double most = 1.1 * row.automatic.seconds;; most *= 3) {
      if (row.tiles.seconds == row.best() && !chaotic)
        time(row.tiles, Algorithm::tiles, std::min(most, 2 * row.best()));
      if (row.hashlife.seconds == row.best() || round == 0)
        time(row.hashlife, Algorithm::hashlife, std::min(most, 1.1 * row.best()));
      if (row.best() != never || most >= most_seconds) break;
    }
    if (!chaotic && (round * row.automatic.seconds > seconds_for_more_rounds / 2 ||
                     row.automatic.seconds > seconds_for_more_rounds))
      break;
  }
  return row;
}

void print_time(const Timing& timing) {
  const bool finished = timing.seconds != never;
  std::printf(" %s%.2f |", finished ? "" : "> ", 1000 * (finished ? timing.seconds : timing.given));
}

class Verdicts {
 public:
  void add(const std::string& name, Row row) {
    const double seconds = row.automatic.seconds;
    if (seconds == never && row.best() == never) return;
    ++rows_;
    logs_ += std::log(seconds / row.best());
    if (seconds > worst_ratio * row.best() + worst_extra_seconds) slow_ += " " + name + ";";
    if (row.beside_tiles.empty()) return;
    std::ranges::sort(row.beside_tiles);
    const double median = row.beside_tiles[row.beside_tiles.size() / 2];
    if (median > chaos_) worst_chaos_ = name;
    chaos_ = std::max(chaos_, median);
  }

  void print() const {
    if (rows_ == 0) return;
    const auto verdict = [](bool met) { return met ? "met" : "MISSED"; };
    const double mean = std::exp(logs_ / rows_);
    std::printf("\n- Never above %g times the better engine plus %g ms: %s.%s\n", worst_ratio,
                1000 * worst_extra_seconds, verdict(slow_.empty()), slow_.c_str());
    std::printf("- Within %g times in the geometric mean: %s, at %.2f over %d rows.\n", mean_ratio,
                verdict(mean <= mean_ratio), mean, rows_);
    if (chaos_ == 0) return;
    std::printf(
        "- Within %g times `tiles` on Lidka and the burning soups: %s, at worst %.2f (%s).\n",
        chaos_ratio, verdict(chaos_ <= chaos_ratio), chaos_, worst_chaos_.c_str());
  }

 private:
  int rows_ = 0;
  double logs_ = 0;
  double chaos_ = 0;
  std::string slow_;
  std::string worst_chaos_;
};

void report(const std::regex& filter) {
  std::puts("| Kind/pattern/generations/pieces | `automatic`, ms | `tiles` | `hashlife` | Ratio |");
  std::puts("|---|--:|--:|--:|--:|");
  Verdicts verdicts;
  for (const Subject& subject : subjects()) {
    const std::optional<Plane> start = subject.make();
    for (const double length : subject.generations) {
      const auto generations = static_cast<std::int64_t>(length);
      for (const std::int64_t pieces : {1, 10, 100, 10'000}) {
        std::ostringstream text;
        text << subject.kind << '/' << subject.name << '/' << length << '/' << pieces;
        const std::string name = text.str();
        if (pieces > generations || (pieces > 100 && length > subject.finest_until)) continue;
        if (!std::regex_search(name, filter)) continue;
        std::printf("| %s |", name.c_str());
        if (!start) {
          std::puts(" skipped: it needs Golly's patterns | | | |");
          continue;
        }
        const Row row =
            measure(*start, subject.rule, generations, pieces, length <= subject.chaotic_until);
        for (const Timing* timing : {&row.automatic, &row.tiles, &row.hashlife}) {
          print_time(*timing);
          if (timing->seconds != never && row.automatic.seconds != never &&
              timing->population != row.automatic.population)
            throw std::runtime_error("the engines disagree about the population of " + name);
        }
        std::printf(" %.2f |\n", row.automatic.seconds / row.best());
        std::fflush(stdout);
        verdicts.add(name, row);
      }
    }
  }
  verdicts.print();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 1 && (argc != 3 || std::string_view(argv[1]) != "--filter")) {
    std::fputs("usage: simdlife_bench_engines [--filter REGEX]\n", stderr);
    return 2;
  }
  try {
    report(std::regex(argc == 3 ? argv[2] : ""));
  } catch (const std::regex_error& error) {
    std::fprintf(stderr, "--filter is not a regular expression: %s\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\n%s\n", error.what());
    return 1;
  }
}
