// simdlife tune. It never asks for the active profile, so a bad one cannot stop it.
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <vector>

#include <simdlife/tuning.hpp>

#include "commands.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "progress_bar.hpp"

namespace simdlife::cli {
namespace {

struct Outcome {
  Tuning tuning;
  std::vector<Tuning::Comparison> comparisons;
};

Outcome measure(double seconds) {
  constexpr double search = 0.72;  // of the time; the rest confirms what it found
  ProgressBar bar("Tuning");
  const auto stage = [&bar](double start, double share) {
    return [&bar, start, share](double done) {
      bar.show(start + share * done);
      return true;
    };
  };
  const Tuning tuning = Tuning::measure(seconds * search, stage(0, search));
  return {tuning, tuning.compare_with_defaults(seconds * (1 - search), stage(search, 1 - search))};
}

std::string table(const std::vector<Tuning::Comparison>& comparisons) {
  int width = 0;
  for (const Tuning::Comparison& row : comparisons) {
    width = std::max(width, static_cast<int>(row.workload.size()));
  }
  std::ostringstream text;
  text << std::fixed << std::left << std::setw(width) << "Gcell/s"
       << "  default    tuned\n";
  for (const Tuning::Comparison& row : comparisons) {
    text << std::left << std::setw(width) << row.workload << std::right << std::setprecision(2)
         << std::setw(9) << row.default_speed / 1e9 << std::setw(9) << row.tuned_speed / 1e9;
    if (row.beyond_noise) {
      text << "  " << std::showpos << std::setprecision(0)
           << 100 * (row.tuned_speed / row.default_speed - 1) << std::noshowpos << "%\n";
    } else {
      text << "  no gain (within the noise)\n";
    }
  }
  return text.str();
}

std::string advice(const Outcome& outcome, const std::string& path) {
  const auto any = [&](bool faster) {
    return std::ranges::any_of(outcome.comparisons, [=](const Tuning::Comparison& row) {
      return row.beyond_noise && (row.tuned_speed > row.default_speed) == faster;
    });
  };
  std::string text = "\n";
  if (!any(true)) {
    text += any(false) ? "The defaults did better: keep them, or tune again on an idle machine.\n"
                       : "No gain stood out from the noise, so the defaults will do.\n";
  }
  return text + "Wrote " + path + ". To use it:\n  export SIMDLIFE_TUNING=" + path +
         "\nor build it in:\n  cmake -B build -DSIMDLIFE_TUNING_FILE=" + path + "\n";
}

}  // namespace

void execute(const TuneArguments& tune) {
  const bool piped = tune.path == "-";
  if (!piped) {
    io::detail::OutputFile::check(tune.path);
  }
  const Outcome outcome = measure(tune.seconds);
  const std::string report = cpu_name() + "\n\n" + table(outcome.comparisons);
  if (piped) {
    print(outcome.tuning.to_string());
    std::cerr << report;
    return;
  }
  io::detail::OutputFile file(tune.path);
  file.write(outcome.tuning.to_string());
  file.commit();
  print(report + advice(outcome, tune.path));
}

}  // namespace simdlife::cli
