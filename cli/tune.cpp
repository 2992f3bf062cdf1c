// simdlife tune. It never asks for the active profile, so a bad one cannot stop it.
#include <cstdlib>
#include <iostream>

#include <simdlife/io/output_file.hpp>
#include <simdlife/tuning.hpp>

#include "commands.hpp"
#include "output.hpp"
#include "progress_bar.hpp"
#include "tune_report.hpp"

namespace simdlife::cli {
namespace {

TuneOutcome measure(double seconds) {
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

}  // namespace

void execute(const TuneArguments& tune) {
  const bool piped = tune.path == "-";
  if (!piped) {
    io::OutputFile::check(os::path_of(tune.path));
    check_apart(tune.path, "-");
  }
  const TuneOutcome outcome = measure(tune.seconds);
  const std::string report = cpu_name() + "\n\n" + outcome.report();
  if (piped) {
    print(outcome.profile().to_string());
    std::cerr << report;
    return;
  }
  Results results;
  results.open(tune.path).write(outcome.profile().to_string());
  const char* in_use = std::getenv("SIMDLIFE_TUNING");
  results.commit(report + outcome.advice(io::printable(tune.path),
                                         io::printable(in_use == nullptr ? "" : in_use)));
}

}  // namespace simdlife::cli
