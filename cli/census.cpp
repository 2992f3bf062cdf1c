// simdlife census.
#include <iostream>

#include <simdlife/ash.hpp>
#include <simdlife/tuning.hpp>

#include "census_report.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "progress_bar.hpp"
#include "signals.hpp"

namespace simdlife::cli {
namespace {

Census take_census(const CensusArguments& request) {
  ProgressBar bar("Census", request.soups, "soups");
  Options options = request.options;
  options.on_progress = [&](double fraction) {
    bar.show(fraction);
    return !interrupted();
  };
  return census(static_cast<std::uint64_t>(request.soups), request.seed, options, request.search);
}

}  // namespace

void execute(const CensusArguments& request) {
  static_cast<void>(Tuning::active());  // refuses a bad profile before the threads start
  defer_interruption();
  const Census found = take_census(request);
  print(request.json ? census_json(found, request) : census_text(found, request));
  if (!interrupted()) return;
  std::cerr << "simdlife: interrupted after " << found.soups << " of " << request.soups
            << " soups\n";
  end_as_interrupted();
}

}  // namespace simdlife::cli
