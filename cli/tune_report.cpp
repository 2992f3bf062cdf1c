#include "tune_report.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace simdlife::cli {
namespace {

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

std::string without_comment(std::string line) {
  line = line.substr(0, line.find('#'));
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

// Every profile has the same settings in the same order, a line each.
std::string changed_settings(const Tuning& tuning) {
  std::istringstream lines(tuning.to_string());
  std::istringstream default_lines(Tuning().to_string());
  std::ostringstream text;
  for (std::string line, old; std::getline(lines, line) && std::getline(default_lines, old);) {
    line = without_comment(line);
    old = without_comment(old);
    if (line != old) {
      text << "  " << line << " (default" << old.substr(old.find('=') + 1) << ")\n";
    }
  }
  return text.str();
}

bool any_beyond_noise(const std::vector<Tuning::Comparison>& comparisons, bool faster) {
  return std::ranges::any_of(comparisons, [=](const Tuning::Comparison& row) {
    return row.beyond_noise && (row.tuned_speed > row.default_speed) == faster;
  });
}

}  // namespace

Tuning TuneOutcome::profile() const {
  return any_beyond_noise(comparisons, true) ? found : Tuning();
}

std::string TuneOutcome::report() const {
  const std::string text = table(comparisons) + "\n";
  if (profile() != Tuning()) {
    return text + "Changed:\n" + changed_settings(found);
  }
  if (found != Tuning() && any_beyond_noise(comparisons, false)) {
    return text + "The defaults did better, so no setting is changed.\n";
  }
  return text + "No gain stood out from the noise, so no setting is changed.\n";
}

std::string TuneOutcome::advice(const std::string& path, const std::string& in_use) const {
  if (profile() != Tuning()) {
    return "Wrote " + path + ". To use it:\n  export SIMDLIFE_TUNING=" + path +
           "\nor build it in:\n  cmake -B build -DSIMDLIFE_TUNING_FILE=" + path + "\n";
  }
  std::string text = "Wrote the defaults to " + path + ".\n";
  if (!in_use.empty() && in_use != path) {
    text += in_use +
            " still overrides them, until SIMDLIFE_TUNING is unset or SIMDLIFE_TUNING=" + path +
            ".\n";
  }
  return text;
}

}  // namespace simdlife::cli
